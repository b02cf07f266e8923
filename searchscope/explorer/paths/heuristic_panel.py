"""The audit as a page shows it: a plot of h against the truth, and the states at fault."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from searchscope.runtime.runs import quick_to_audit
from searchscope.web.services import services
from searchscope.web.tools import in_background
from solver.audit import Audit, audit_heuristic
from solver.formats.typed import quote
from solver.problem import Problem
from solver.problems.graph import GraphProblem

MAX_ROWS = 100
PLOT_STEPS = 40


@dataclass(frozen=True)
class Dot:
    """A place on the plot, from 0 to 1 on each axis, and its share of the most crowded one."""

    x: float
    y: float
    weight: float
    over: bool


@dataclass(frozen=True)
class EstimateRow:
    state: Any
    h: str
    true: str
    over: bool
    edit: str | None
    """The value of the `estimates` option that a new h is appended to."""


def audit_of(problem: Problem[Any]) -> Audit | None:
    """The audit, or None while a worker is at it."""
    jobs, key = services().jobs, ("audit", problem)
    if quick_to_audit(problem) and not jobs.recall(key):
        jobs.keep(key, audit_heuristic(problem))
    return in_background(key, partial(audit_heuristic, problem))


def plot(audit: Audit) -> tuple[list[Dot], int]:
    """The dots, and the value at the end of both axes."""
    top = max(map(max, audit.pairs), default=0) or 1
    steps = min(top, PLOT_STEPS) if len(audit.pairs) > MAX_ROWS else top
    places: Counter[tuple[int, int, bool]] = Counter()
    for (true, h), count in audit.pairs.items():
        places[round(true * steps / top), round(h * steps / top), h > true] += count
    most = max(places.values(), default=1)
    return [Dot(x / steps, y / steps, n / most, over) for (x, y, over), n in places.items()], top


def estimate_rows(problem: Problem[Any], audit: Audit) -> list[EstimateRow]:
    """Every node of a graph that is small enough; otherwise the overestimates."""
    true = {**{o.state: o.true for o in audit.overestimates[:MAX_ROWS]}}
    states = list(true)
    if isinstance(problem, GraphProblem) and len(problem.graph.nodes) <= MAX_ROWS:
        states, true = sorted(problem.graph.nodes), dict(audit.true)
    return [
        EstimateRow(
            state,
            problem.show(h := problem.estimate(state)),
            problem.show(true[state]) if state in true else "∞",
            h > true.get(state, h),
            _edit(problem, state) if isinstance(problem, GraphProblem) else None,
        )
        for state in states
    ]


def _edit(problem: GraphProblem, node: str) -> str:
    others = [f"{quote(name)}={h:f}" for name, h in problem.edits.items() if name != node]
    return "; ".join([*others, f"{quote(node)}="])
