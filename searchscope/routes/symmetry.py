"""What merging the river's states into classes saves."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from searchscope.routes.table import Summary, summarise
from searchscope.scenes.river_growth import growth_chart
from searchscope.scenes.river_keys import key_of
from searchscope.services import services
from searchscope.tools import Tool, in_background, tool_page
from searchscope.view import search_options
from solver.algorithms import Algorithm
from solver.messages import msg
from solver.problems.river import MOST_NAMED_COUPLES, Farmer, River
from solver.symmetry import class_depths, count_space, crossings_table

routes = Blueprint("symmetry", __name__)
TOOL = Tool(5, "symmetry.page", msg("Symmetry"), ("river",), hides=("symmetry",))

BENCHMARK = (7, 4)
"""The couples and the boat at which the work is always compared."""
LARGEST_BOAT, MOST_LISTED = 6, 40


@dataclass(frozen=True)
class ClassRow:
    name: str
    key: str
    size: int
    states: list[str]


@dataclass(frozen=True)
class WorkRow:
    couples: int
    boat: int
    symmetry: bool
    summary: Summary | None


def _classes(river: River) -> list[ClassRow]:
    rows = []
    for counts in class_depths(river):
        listed = islice(river.states_in(counts), MOST_LISTED)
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
            # One at a time, so that they do not slow each other while they are timed.
            if all(row.summary for row in rows):
                summary = in_background(("summary", key), partial(summarise, search), wait=0.2)
            rows.append(WorkRow(couples, boat, symmetry == "on", summary))
    return rows


def _build(search: Algorithm, _: object) -> dict[str, object]:
    asked = search.problem
    assert isinstance(asked, River)
    if isinstance(asked, Farmer):
        return {"states": count_space(asked)[1]}
    river = type(asked)(min(asked.couples, MOST_NAMED_COUPLES), asked.boat)
    return {
        "river": river,
        "reduced": river.couples < asked.couples,
        "classes": _classes(river),
        "states": count_space(river)[1],
        "growth": growth_chart(river),
        "work": _work(river),
        "least": crossings_table(MOST_NAMED_COUPLES, LARGEST_BOAT),
    }


@routes.get("/<problem:kind>/symmetry")
def page(kind: str) -> ResponseReturnValue:
    return tool_page(TOOL, kind, "symmetry.html", _build)
