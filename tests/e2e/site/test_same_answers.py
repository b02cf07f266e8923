"""A published site gives the server's answers: to every case, released link and course file."""

import base64
import io
import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from werkzeug.test import EnvironBuilder

from searchscope.app import create_app
from solver.family import all_problems, family_of
from tests.released.test_released import FOLDER as RELEASED
from tests.released.test_released import ROWS as RELEASED_ROWS
from tests.searchscope.test_course_files import ROWS as COURSE_FILES
from tests.searchscope.test_course_files import options_of
from tests.solver.test_cases import CASES
from tools.own_site import own_site

SEND = """async ([address, method, type, encoded]) => {
    for (const name of ["lang", "theme"]) delete searchscopeSite.preferences[name];
    const body = encoded ? Uint8Array.fromBase64(encoded) : undefined;
    const headers = type ? { "Content-Type": type } : {};
    const response = await searchscopeSite.send(address, { method, headers, body });
    return [response.status, new Uint8Array(await response.arrayBuffer()).toBase64()];
}"""
SAMPLES = os.environ.get("SEARCHSCOPE_SAMPLES")


@pytest.fixture(scope="module")
def both(browser, tmp_path_factory):
    """Sends one request to the server's app and to a site, and gives each status and body."""
    data = shutil.copytree(RELEASED / "data", tmp_path_factory.mktemp("released") / "data")
    app = create_app({"TESTING": True, "SEARCH_PROCESSES": 1, "DATA_DIR": data})
    with own_site("--data-dir", data) as host, browser.new_page(locale="en") as page:
        page.goto(host.address)
        page.get_by_role("heading", name="Watch a search think").wait_for()

        def ask(address, form=None):
            method = "GET" if form is None else "POST"
            environ = EnvironBuilder(method=method, data=form).get_environ()
            body, kind = environ["wsgi.input"].read(), environ.get("CONTENT_TYPE")
            environ["wsgi.input"].close()
            sent = {"data": body, "content_type": kind, "environ_overrides": {"SCRIPT_NAME": "#"}}
            with app.test_client().open(address, method=method, **sent) as served:
                expected = served.status_code, served.data
            status, encoded = page.evaluate(
                SEND, [address, method, kind, base64.b64encode(body).decode()]
            )
            return expected, (status, base64.b64decode(encoded))

        yield ask
    app.extensions["searchscope"].close()


def same_json(both, address, form=None):
    (status, served), (site_status, published) = both(address, form)
    served, published = ({**json.loads(each), "seconds": 0} for each in (served, published))
    assert (site_status, published) == (status, served)
    return published


def same_text(both, address):
    """A page's dialogs are left out, since they state the limits, which differ."""
    statuses, bodies = zip(*both(address), strict=True)
    served, published = (body.decode().partition("</main>\n</div>")[0] for body in bodies)
    assert statuses == (200, 200)
    assert published.splitlines() == served.splitlines()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case(both, case):
    route = "" if case["ask"] == "solve" else f"/{case['ask']}"
    reply = same_json(both, f"/api/{case['problem']}{route}?{urlencode(case['options'])}")
    assert {key: reply.get(key) for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize("row", [r for r in RELEASED_ROWS if "api" in r], ids=lambda r: r["api"])
def test_a_released_answer(both, row):
    reply = same_json(both, f"/api/{row['api']}")
    assert {key: reply.get(key) for key in row["expect"]} == row["expect"]


@pytest.mark.parametrize("link", [row["page"] for row in RELEASED_ROWS if "page" in row])
def test_a_released_link_opens(both, link):
    [(served, _), (published, _)] = both(f"/{link}")
    assert (served, published) == (200, 503 if "/stream" in link else 200)


@pytest.mark.parametrize("recipe", [r["worksheets"] for r in RELEASED_ROWS if "worksheets" in r])
def test_a_seed_gives_the_same_key(both, recipe):
    same_text(both, f"/worksheets/key?{urlencode(recipe)}")


@pytest.mark.parametrize("kind", all_problems())
def test_every_algorithm_gives_the_same_result_and_frames(both, kind):
    for algorithm in family_of(kind).algorithms:
        options = f"algorithm={algorithm}&max_steps=300"
        if "error" not in same_json(both, f"/api/{kind}?{options}"):
            for view in ("step=2", "step=3&panel=tree&lang=ja", "step=end&panel=states"):
                same_text(both, f"/{kind}/frame?{options}&{view}")


@pytest.mark.parametrize(
    "address",
    [
        "/graph/predict",
        "/graph/check?answer=Arad+Sibiu+Fagaras",
        "/graph/compare?vs_algorithm=ucs&step=4",
        "/graph/worksheet?key=on",
        "/river/play",
        "/game?branching=3&depth=4&seed=7&step=40",
        "/game/export?format=tikz&step=9",
        "/api/connect4/steps?algorithm=mcts&playouts=500&seed=3",
        "/lessons",
        "/help/teacher/publishing",
        "/help/solver/algorithms/best_first.py",
        "/help/glossary?lang=ja",
        *(f"/graph/export?format={name}" for name in ("svg", "tikz", "csv", "latex", "html")),
        "/api/puzzle/steps?start=123405786",
    ],
)
def test_a_page_or_file_is_the_same(both, address):
    same_text(both, address)


@pytest.mark.parametrize(
    "address",
    [
        "/api/grid?example=random&size=200&seed=3",
        "/api/graph?text=S->A 900000000000%0AA->G 900000000000.5%0Astart=S%0Agoal=G",
        "/api/graph/audit?text=S->G 900000000000%0Ah(S)=900000000001%0Astart=S%0Agoal=G",
        "/api/river?couples=1000&boat=4",
        "/api/puzzle/audit?heuristic=misplaced",
        "/api/knight?size=8",
    ],
)
def test_large_numbers_survive_32_bits(both, address):
    assert "error" not in same_json(both, address)


def upload(both, files, options=()):
    form = {name: (io.BytesIO(data), title) for name, (title, data) in files.items()}
    opened = same_json(both, "/api/upload", dict(options) | form)
    return same_json(both, "/api" + opened["url"][1:]) if "url" in opened else opened


@pytest.mark.parametrize("row", COURSE_FILES, ids=lambda row: f"{row['file']} {row['options']}")
def test_a_course_file(both, row):
    options, paths = options_of(row)
    result = upload(both, {n: (path.name, path.read_bytes()) for n, path in paths.items()}, options)
    answer = result.get("outcome" if row["problem"] == "sudoku" else "cost", "refused")
    assert str(answer) == row["expect"].removesuffix(" or refused")


@pytest.mark.parametrize(
    ("dot", "told"),
    [
        ("digraph { b -> c [label=2]; a -> b [label=3]; a -> c [label=9] }", "found"),
        ('strict graph { layout=dot; a -- b; b -- a; a [pos="0,0!"]; b [pos="1,1!"] }', "found"),
        (
            "digraph { node [h=1]; subgraph cluster_x { a; b [label=<<b>é</b>>] } a:n -> b }",
            "found",
        ),
        ('digraph { a [name="x", shape=odd]; a -> b [tail="t", color=none]; b -> c }', "found"),
        ("digraph {\n a -> 1x }", "would split"),
        ("digraph {\n\n a -> -> b }", "Line 3"),
        ('digraph { a -> "b }', "not valid DOT"),
    ],
)
def test_both_builds_of_graphviz_read_dot_alike(both, dot, told):
    result = upload(both, {"file": ("graph.dot", dot.encode())})
    assert told in (result.get("error") or result["outcome"])


@pytest.mark.skipif(not SAMPLES, reason="needs the sample files")
def test_every_sample_graph(both):
    files = [p for p in Path(SAMPLES, "graphs").iterdir() if not re.match("expected", p.name)]
    results = [upload(both, {"file": (path.name, path.read_bytes())}) for path in files]
    assert sum("outcome" in result for result in results) >= 10


@pytest.mark.parametrize(
    "search",
    [
        "queens?seed=7&sideways=20&restarts=5",
        "queens?seed=999999999&algorithm=annealing",
        "queens?trials=200&sideways=100",
        "landscape?seed=3&algorithm=annealing&temperature=0.7",
        "csp?example=queens&size=12&algorithm=min-conflicts&seed=5",
    ],
)
def test_a_seed_gives_the_same_run(both, search):
    assert same_json(both, f"/api/{search}")["steps"] > 3
    served, published = both(f"/api/{search.replace('?', '/steps?')}")
    assert published == served
