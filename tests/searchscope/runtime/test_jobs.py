"""Long runs: the first steps at once, and the rest from a worker."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from solver.algorithms import ALGORITHMS
from solver.family import prepare

HARDEST = "start=867254301"
LONG = "/api/river?couples=300&boat=4"
ENDLESS = (
    "/puzzle/frame?start=0,12,9,13,15,11,10,14,3,7,2,5,4,8,6,1"
    "&algorithm=bfs&max_steps=5000000&max_seconds=300"
)


def watch_searches(app):
    """A list that gains a future for each search given to a worker."""
    workers, futures = app.extensions["searchscope"].search_workers, []
    submit = workers.submit

    def recording(*args, **options):
        futures.append(submit(*args, **options))
        return futures[-1]

    workers.submit = recording
    return futures


@pytest.mark.parametrize("algorithm", ["bfs", "dfs"])
def test_a_long_run_shows_its_start_first_and_any_step_later(make_app, parse, algorithm):
    client, query = make_app().test_client(), f"{HARDEST}&algorithm={algorithm}"
    preview = parse(client.get(f"/puzzle?{query}&step=1").text)
    assert "data-pending" in preview["moment"].attributes
    assert "steps so far" in preview["position"].text

    result = client.get(f"/api/puzzle?{query}").json
    steps, moves = result["steps"], len(result["actions"])
    assert (result["outcome"], result["best_cost"]) == ("found", 31)
    for axis, last in (("step", steps), ("move", moves)):
        for at in (last, last // 2):
            html = client.get(f"/puzzle/frame?{query}&{axis}={at}&panel=tree").text
            assert f"{at} of {last}" in parse(html)["position"].text.replace(",", "")
            assert len(html) < 200_000
    again = parse(client.get(f"/puzzle?{query}&step=1").text)
    assert "data-pending" not in again["moment"].attributes
    assert again["frontier"] == preview["frontier"]


def test_many_askers_share_one_search(make_app):
    app = make_app()
    searches = watch_searches(app)
    addresses = [LONG, LONG + "&algorithm=bfs&max_steps=500000"] * 4
    with ThreadPoolExecutor(len(addresses)) as pool:
        results = list(pool.map(lambda address: app.test_client().get(address).json, addresses))
    results.append(app.test_client().get(LONG).json)
    assert {result["cost"] for result in results} == {597}
    assert len(searches) == 1


def test_a_search_that_nobody_waits_for_is_cancelled(make_app, eventually):
    app = make_app(PATIENCE_SECONDS=1, MOST_SEARCHES=1)
    client, searches = app.test_client(), watch_searches(app)
    assert "data-pending" in client.get(ENDLESS).text
    assert eventually(lambda: searches and searches[0].cancelled())
    assert eventually(lambda: client.get(LONG).status_code == 200)


def test_a_full_server_refuses_long_runs_and_still_serves_short_ones(make_app):
    client = make_app(MOST_SEARCHES=1, PATIENCE_SECONDS=60).test_client()
    assert client.get(ENDLESS).status_code == 200
    refused = client.get(LONG)
    assert (refused.status_code, "Retry-After" in refused.headers) == (503, True)
    assert "busy" in refused.json["error"]
    assert client.get("/api/graph").json["cost"] == 418


def test_showing_a_run_that_fills_the_cache_does_not_evict_it(make_app):
    app = make_app(CACHE_MEGABYTES=1)
    options = {"start": "867254301", "algorithm": "bfs", "max_steps": "20000"}
    runs = app.extensions["searchscope"].runs
    run = runs.get("puzzle", options, wait=60)
    assert run.finished and run.nbytes > 2**20
    app.test_client().get("/puzzle", query_string={**options, "step": "end"})
    assert runs.get("puzzle", options) is run


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_search_does_not_change_while_another_thread_may_be_pickling_it(algorithm):
    search = prepare("graph", {"algorithm": algorithm})
    members = list(vars(search))
    search.record()
    assert list(vars(search)) == members
