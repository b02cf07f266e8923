"""What merging the river's states into classes saves."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.explorer.paths.summary import Summary, summarise
from searchscope.explorer.view import search_options
from searchscope.scenes.river.growth import growth_chart
from searchscope.scenes.river.keys import key_of
from searchscope.web.services import services
from searchscope.web.tools import Tool, tool_page
from solver.algorithms import Algorithm
from solver.problems.river import Farmer, River
from solver.problems.river.problem import MAX_NAMED_COUPLES
from solver.problems.river.symmetry import class_depths, count_space, crossings_table
from solver.text.messages import msg

routes = Blueprint("symmetry", __name__)
TOOL = Tool(5, "symmetry.page", msg("Symmetry"), ("river",), hides=("symmetry",))

BENCHMARK = (7, 4)
"""The couples and the boat at which the work is always compared."""
MAX_BOAT, MAX_LISTED = 6, 40


class ClassRow(NamedTuple):
    name: str
    key: str
    size: int
    states: list[str]


class WorkRow(NamedTuple):
    couples: int
    boat: int
    symmetry: bool
    summary: Summary | None


def _classes(river: River) -> list[ClassRow]:
    rows = []
    for counts in class_depths(river):
        listed = islice(river.states_in(counts), MAX_LISTED)
        states = [f"{river.roll_call(left)},{'L' if counts[2] else 'R'}" for left in listed]
        size = river.class_size(counts)
        rows.append(ClassRow(river.name(counts), key_of(river, counts), size, states))
    return rows


def _work(river: River) -> list[WorkRow]:
    own = [(river.couples, river.boat)] if river.couples <= river.most_named else []
    rows: list[WorkRow] = []
    for couples, boat in dict.fromkeys([*own, BENCHMARK]):
        for symmetry in ("on", "off"):
            sizes = {"couples": str(couples), "boat": str(boat), "symmetry": symmetry}
            key, search = services().runs.search(
                "river", search_options(request.args) | sizes | {"start": ""}
            )
            summary = None
            # Run one search at a time, so that they do not disturb each other's timings.
            if all(row.summary for row in rows):
                summary = services().poll(("summary", key), partial(summarise, search), wait=0.2)
            rows.append(WorkRow(couples, boat, symmetry == "on", summary))
    return rows


def _build(search: Algorithm, _: object) -> dict[str, object]:
    asked = search.problem
    assert isinstance(asked, River)
    if isinstance(asked, Farmer):
        return {"states": count_space(asked)[1]}
    river = type(asked)(min(asked.couples, MAX_NAMED_COUPLES), asked.boat)
    return {
        "river": river,
        "reduced": river.couples < asked.couples,
        "classes": _classes(river),
        "states": count_space(river)[1],
        "growth": growth_chart(river),
        "work": _work(river),
        "least": crossings_table(MAX_NAMED_COUPLES, MAX_BOAT),
    }


@routes.get("/<problem:kind>/symmetry")
def page(kind: str) -> ResponseReturnValue:
    return tool_page(TOOL, kind, "problems/river/symmetry.html", _build)
