"""What the server spends on a picture of a large search, beside one of a small search."""

import gc
import html
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from statistics import median
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Flask

from bench.answers import agree
from bench.races import HARDEST_BOARD
from bench.table import Goal, Row, size, time_ratio
from searchscope.app import create_app
from searchscope.web.server.services import ServerServices
from solver.problems.grid.maps import random_map

TRIALS, SAMPLED_STEPS, MOST = 3, 12, 3
SMALL = "its first example"


class Search(NamedTuple):
    title: str
    kind: str
    options: Mapping[str, str]
    outcome: str = "found"

    def url(self, page: str = "", **view: int) -> str:
        return f"/{self.kind}{page}?{urlencode({**self.options, **view})}"


LARGE = (
    Search("the 181,380-step puzzle", "puzzle", {"start": HARDEST_BOARD, "algorithm": "bfs"}),
    Search(
        "the 512×512 grid",
        "grid",
        {"example": "random", "size": "512", "moves": "4", "algorithm": "ucs"},
    ),
)
WHOLE_GAME = Search("minimax on all of tic-tac-toe", "tictactoe", {"algorithm": "minimax"}, "exact")
SMALL_TREE = Search("the textbook's game tree", "game", {"algorithm": "minimax"}, "exact")
_QUEENS = {"example": "queens", "size": "10", "inference": "forward"}
ALL_PLACINGS = Search("all placings of ten queens", "csp", {**_QUEENS, "solutions": "all"})
FIRST_PLACING = Search("the first placing", "csp", _QUEENS)
# It is too hot, for too long, to settle on a solution.
LONG_ANNEALING = Search(
    "100,000 steps of annealing",
    "queens",
    {"algorithm": "annealing", "temperature": "100", "cooling": "1", "seed": "2"},
    "stopped",
)
SHORT_ANNEALING = Search("590 steps of annealing", "queens", {"algorithm": "annealing"})


class Cost(NamedTuple):
    seconds: float
    length: int


@contextmanager
def _afresh(app: Flask) -> Iterator[ServerServices]:
    """Forget every problem, run and frame, and the workers. Only compiled templates remain."""
    random_map.cache_clear()
    shared = app.extensions["searchscope"] = ServerServices(app.config)
    gc.collect()
    try:
        yield shared
    finally:
        shared.close()


def _fetch(app: Flask, url: str) -> tuple[float, bytes]:
    client = app.test_client()
    began = perf_counter()
    response = client.get(url)
    seconds = perf_counter() - began
    agree(url, response.status_code, 200)
    return seconds, response.data


def _visit_steps(app: Flask, search: Search) -> list[Cost]:
    """Open the page, then jump to steps across the run, the last one first."""
    with _afresh(app) as shared:
        _fetch(app, search.url())
        run = shared.runs.get(search.kind, search.options, wait=60)
        agree(search.title, run.verdict.outcome, search.outcome)
        last = run.trace.steps
        steps = {max(1, last * share // SAMPLED_STEPS) for share in range(SAMPLED_STEPS + 1)}
        visits = [_fetch(app, search.url("/frame", step=step)) for step in sorted(steps)[::-1]]
        return [Cost(seconds, len(frame)) for seconds, frame in visits]


def _step_costs(app: Flask, search: Search) -> list[Cost]:
    trials = [_visit_steps(app, search) for _ in range(TRIALS)]
    return [min(visits) for visits in zip(*trials, strict=True)]


def _worst_step(app: Flask, search: Search, baseline: Search) -> Iterator[Row]:
    large, small = _step_costs(app, search), _step_costs(app, baseline)
    work, against = f"Worst step of {search.title}", f"median step of {baseline.title}"
    slowest, usual = max(step.seconds for step in large), median(s.seconds for s in small)
    yield time_ratio(work, slowest, against, usual, MOST)
    longest, usual = max(step.length for step in large), median(s.length for s in small)
    sizes = size(longest), against, size(usual)
    yield Row(work, *sizes, longest / usual, "× the bytes", Goal("at most", MOST))


def steps() -> Iterator[Row]:
    app = create_app()
    for search in LARGE:
        yield from _worst_step(app, search, Search(SMALL, search.kind, {}))


def game_steps() -> Iterator[Row]:
    return _worst_step(create_app(), WHOLE_GAME, SMALL_TREE)


def constraint_steps() -> Iterator[Row]:
    return _worst_step(create_app(), ALL_PLACINGS, FIRST_PLACING)


def local_steps() -> Iterator[Row]:
    return _worst_step(create_app(), LONG_ANNEALING, SHORT_ANNEALING)


def _first_picture(app: Flask, search: Search) -> Cost:
    """The page, and the backdrop if it has one."""
    with _afresh(app):
        fetched = [_fetch(app, search.url())]
        backdrops = re.findall(r'href="(/\w+/backdrop[^"]*)"', fetched[0][1].decode())
        fetched += [_fetch(app, html.unescape(url)) for url in backdrops]
        return Cost(sum(seconds for seconds, _ in fetched), sum(len(data) for _, data in fetched))


def first_pictures() -> Iterator[Row]:
    app = create_app()
    for search in LARGE:
        large, small = (
            min(_first_picture(app, each) for _ in range(2 * TRIALS))
            for each in (search, search._replace(options={}))
        )
        work = f"First picture of {search.title}"
        yield time_ratio(work, large.seconds, SMALL, small.seconds, MOST)
        sizes = size(large.length), SMALL, size(small.length)
        yield Row(work, *sizes, large.length / small.length, "× the bytes")
