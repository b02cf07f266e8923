"""Requests that hold a thread for long are capped, so that pages always find one."""

import gc
import io
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import template_rendered

from searchscope.web.services import waiting

LONG = "river?couples=300&boat=4"


@pytest.fixture
def app(make_app):
    return make_app(MOST_WAITING=1)


@pytest.fixture
def crowded(app):
    with app.app_context(), waiting():
        yield app.test_client()


@pytest.mark.parametrize(
    "address",
    [
        f"/api/{LONG}",
        "/api/puzzle/audit",
        "/graph/export?format=svg",
        "/graph?text=A+--+B+1%0AB+--+C+2&start=A&goal=C",
    ],
)
def test_with_no_room_to_wait_the_answer_is_busy(crowded, address):
    refused = crowded.get(address)
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert "busy" in refused.text


def test_an_upload_waits_its_turn_too(crowded):
    file = (io.BytesIO(b"A B 1"), "graph.txt")
    assert crowded.post("/api/upload", data={"file": file}).status_code == 503


def test_what_needs_no_wait_is_still_served(crowded):
    assert crowded.get("/api/graph").json["cost"] == 418
    assert crowded.get("/api/graph/steps").status_code == 200
    assert "data-pending" in crowded.get(f"/{LONG}&step=end").text


def test_a_long_list_of_steps_holds_its_place_until_it_is_closed(app):
    client, steps = app.test_client(), "/api/river/steps?couples=300&boat=4"
    with client.get(steps):
        assert client.get(steps).status_code == 503
    with client.get(steps) as response:
        assert response.status_code == 200


def test_only_a_busy_page_reloads_itself(crowded):
    assert crowded.get("/graph/export?format=svg").headers["Refresh"] == "2"
    assert "Refresh" not in crowded.get("/nowhere").headers


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("puzzle", {"start": "867254301", "algorithm": "bfs"}),
        ("sudoku", {"strategy": "reading"}),
        ("knight", {"strategy": "plain"}),
        ("river", {"couples": "2400", "boat": "4"}),
    ],
)
def test_a_cached_run_weighs_about_what_it_says(app, kind, options):
    runs = app.extensions["searchscope"].runs
    runs.get(kind, {**options, "max_steps": "500"}, wait=60)  # Starts the worker.
    tracemalloc.start()
    live = runs.get(kind, {**options, "max_steps": "10000"}, wait=60)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.75 < live.nbytes / held < 1.5


def test_a_run_that_was_drawn_is_freed_once_it_leaves_the_cache(make_app):
    app = make_app(CACHE_MEGABYTES=1)
    client, runs = app.test_client(), app.extensions["searchscope"].runs
    gc.disable()
    try:
        client.get("/puzzle?max_steps=3&step=2")
        drawn = weakref.ref(runs.get("puzzle", {"max_steps": "3"}))
        for steps in range(20, 50):
            client.get(f"/api/puzzle?max_steps={steps}")
        assert drawn() is None
    finally:
        gc.enable()


def test_viewers_who_reach_a_frame_together_share_one_drawing(app):
    app.test_client().get("/api/river")
    rendered = []
    with (
        template_rendered.connected_to(lambda _, template, **__: rendered.append(template.name)),
        ThreadPoolExecutor(8) as pool,
    ):
        frames = set(pool.map(lambda _: app.test_client().get("/river/frame").text, range(8)))
    assert (len(frames), rendered.count("paths/frame.html")) == (1, 1)
