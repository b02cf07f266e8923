"""What lets one server hold a hall: few files, compression, and work that is shared."""

import asyncio
import gc
import gzip
import io
import pickle
import re
import socket
import weakref
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from searchscope.runtime.render_cache import KEY_BYTES, RenderCache
from searchscope.web.services import waiting
from solver.formats.store import Store
from tools.load import LESSON
from tools.student import Browser, Tally

GZIP = {"Accept-Encoding": "gzip, deflate"}


def test_a_page_needs_one_script_and_one_stylesheet_which_are_kept_for_good(client, visit):
    elements = visit("/graph").elements
    [script] = [e.attributes["src"] for e in elements if e.tag == "script"]
    [styles] = [e.attributes["href"] for e in elements if e.attributes.get("rel") == "stylesheet"]
    [font] = re.findall(r"url\((.*?woff2)\)", client.get(styles).text)
    for address in (script, styles, styles.replace("searchscope.css", font)):
        response = client.get(address)
        assert (response.status_code, response.cache_control.immutable) == (200, True)
        assert "Cookie" not in response.vary
    assert not re.search(r"^(import|export) ", client.get(script).text, re.MULTILINE)
    assert client.get("/static/v/older/searchscope.js").cache_control.no_store


@pytest.mark.parametrize(
    "address", ["/graph", "/api/knight", "/api/river/steps", "/graph/stream?speed=30"]
)
def test_a_reply_is_compressed_for_those_who_ask(client, address):
    with client.get(address) as plain:
        assert plain.content_encoding is None
        for _ in range(2):  # The second time, from the cache.
            with client.get(address, headers=GZIP) as packed:
                assert gzip.decompress(packed.data) == plain.data
                assert (packed.content_encoding, "Accept-Encoding" in packed.vary) == ("gzip", True)
                assert len(packed.data) < len(plain.data) / 2


def test_each_compressed_frame_can_be_read_before_the_next_is_sent(make_app):
    app = make_app()
    with app.test_client().get("/graph/stream?speed=0.1", headers=GZIP) as stream:
        chunks = stream.iter_encoded()
        frame = zlib.decompressobj(31).decompress(next(chunks) + next(chunks))
    assert frame.endswith(b"\n\n") and b'data-at="0"' in frame
    assert not app.extensions["searchscope"].streams


def test_a_kept_page_is_not_given_in_another_language_or_theme(make_app):
    app = make_app()
    pages = [
        app.test_client().get(f"/graph?{query}").text for query in ("", "lang=ja", "theme=dark")
    ]
    roots = [re.search("<html(.*?)>", page)[1] for page in pages]
    assert roots == [' lang="en"', ' lang="ja"', ' lang="en" data-theme="dark"']


def test_a_frame_names_its_language_even_from_the_cache(make_app):
    client = make_app().test_client()
    for lang in ("en", "ja", "en", "ja"):
        response = client.get("/graph/frame?step=1", headers={"Accept-Language": lang})
        assert response.headers["Content-Language"] == lang


def test_a_simulated_student_finds_the_lessons_run_and_fetches_ahead_as_a_page_does(start):
    async def study(address, tally):
        async with Browser(address, tally) as browser:
            page, _ = await browser.open(f"/lessons/{LESSON}?stop=2")
            assert (browser.step, browser.last_step) == (2, 6)
            await browser.go_to(page, 3)
            assert browser.step == 3

    tally = Tally()
    with ThreadPoolExecutor(1) as pool:  # Playwright may have left a loop running in this thread.
        pool.submit(asyncio.run, study(f"http://127.0.0.1:{start().port}", tally)).result()
    assert (len(tally.prefetches), tally.refused) == (5, [])  # Steps 1 to 5, once each.


def test_drawings_keep_to_their_memory_and_keep_what_is_read():
    render_cache = RenderCache(10 * (KEY_BYTES + 100))
    for number in range(100):
        render_cache.keep(number, "x")
        assert render_cache.get(0) == "x"
    assert render_cache.get(50) is None


def test_a_class_checks_its_orders_with_no_worker_and_no_wait(make_app):
    app = make_app(MOST_SEARCHES=0, MOST_WAITING=1)
    orders = permutations(["Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti", "Sibu"], 4)

    def check(order):
        answer = " ".join(["Arad", *order])
        return app.test_client().get("/api/graph/check", query_string={"answer": answer})

    with app.app_context(), waiting(), ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(check, orders))
    assert sum(reply.json.get("correct", False) for reply in replies) == 1
    assert [reply.status_code for reply in replies].count(400) == 96
    assert {reply.status_code for reply in replies} == {200, 400}


def test_marking_tells_an_open_page_of_its_progress(make_app, eventually):
    client = make_app().test_client()
    rows = "student,version,order\n" + "".join(f"s{n},{n + 1},S G\n" for n in range(100))

    def send():
        data = {"seed": "1", "algorithm": "astar", "file": (io.BytesIO(rows.encode()), "c.csv")}
        return client.post("/worksheets/marks", data=data, headers={"HX-Request": "true"})

    assert send().json["percent"] < 100
    assert eventually(lambda: "Right orders: 0 of 100" in send().text)


def store_a_map(client, length):
    lines = [f"n{n} -- n{n + 1} 2\npos(n{n}) = {n} 0" for n in range(length)]
    text = "\n".join([*lines, f"pos(n{length}) = {length} 0"])
    return client.post("/api/upload", data={"file": (io.BytesIO(text.encode()), "m.txt")}).json


def test_a_stored_map_is_read_once_for_every_step_and_goal(make_app, monkeypatch, tmp_path):
    app = make_app(CACHE_MEGABYTES=1, DATA_DIR=tmp_path)  # The map outweighs the whole cache.
    client, reads, load = app.test_client(), [], Store.load
    key = store_a_map(client, 2000)["options"]["stored"]
    monkeypatch.setattr(Store, "load", lambda *args: reads.append(args) or load(*args))
    for goal in (5, 9, 1500):
        run = f"graph?stored={key}&start=n0&goal=n{goal}"
        assert client.get(f"/api/{run}").json["cost"] == 2 * goal
        assert client.get(f"/{run}&step=2").status_code == 200
    assert len(reads) == 1
    options = {"stored": key, "start": "n0", "goal": "n5", "heuristic": "zero"}
    assert len(pickle.dumps(app.extensions["searchscope"].runs.problem("graph", options))) < 2000


def test_stored_maps_that_outweigh_the_cache_do_not_pile_up(make_app, tmp_path):
    app = make_app(CACHE_MEGABYTES=4, DATA_DIR=tmp_path)
    runs, graphs = app.extensions["searchscope"].runs, []
    for length in (1500, 1501):
        key = store_a_map(app.test_client(), length)["options"]["stored"]
        options = {"stored": key, "start": "n0", "goal": "n5"}
        graphs.append(weakref.ref(runs.get("graph", options).problem.graph))
    gc.collect()
    assert [graph() is None for graph in graphs] == [True, False]


def test_idle_connections_are_dropped_and_keep_nobody_out(start):
    server = start()
    idle = [socket.create_connection(("127.0.0.1", server.port), 60) for _ in range(700)]
    slow = socket.create_connection(("127.0.0.1", server.port), 60)
    for connection in [*idle, slow]:
        server.connections.enter_context(connection)
    slow.sendall(b"GET /healthz HTTP/1.1\r\n")
    assert server.get("/graph").status == 200
    assert {connection.recv(1) for connection in idle} == {b""}
    slow.sendall(b"Host: localhost\r\n\r\n")
    assert slow.recv(100).startswith(b"HTTP/1.1 200")
