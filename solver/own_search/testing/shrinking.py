"""Shrinks a graph on which a search fails: fewer nodes, then fewer edges, then smaller numbers."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, permutations, takewhile
from time import perf_counter

from solver.own_search.testing.graphs import LETTERS, Arc, Case
from solver.own_search.testing.judging import Trial

MAX_THOROUGH = 8
"""Nodes are merged, and costs lowered in pairs, only in a graph of up to this many nodes."""


def size(case: Case, plain_cost: int) -> tuple[int, ...]:
    """One goal is easier to follow than two, so it is worth an edge more."""
    counts = len(case.nodes), len(case.goal_names), len(case.edges)
    costs = sum(abs(cost - plain_cost) for _, _, cost in case.edges)
    odd_ends = (case.start != "S") + (case.goal_names[0] not in ("S", "G"))
    return (
        *counts,
        case.scale,
        costs,
        sum(case.h.values()),
        odd_ends,
        sum("".join(case.nodes).encode()),
    )


def _renamed(case: Case, names: Mapping[str, str]) -> Case:
    """Giving two nodes one name merges them."""

    def new(node: str) -> str:
        return names.get(node, node)

    return Case(
        new(case.start),
        [*dict.fromkeys(map(new, case.nodes))],
        [(new(source), new(target), cost) for source, target, cost in case.edges],
        [*dict.fromkeys(map(new, case.goal_names))],
        {new(node): h for node, h in case.h.items()},
        case.scale,
    )


def _with_usual_names(case: Case) -> Iterator[Case]:
    """Code may break ties by name, so the other nodes are tried before G, after it, and after S."""
    ends = {case.goal_names[0]: "G", case.start: "S"}
    between = sorted(node for node in case.nodes if node not in ends)
    for first in "AHT":
        if len(letters := LETTERS[LETTERS.index(first) :]) >= len(between):
            yield _renamed(case, dict(zip(between, letters, strict=False)) | ends)


def _without(case: Case, node: str, bridges: list[Arc]) -> Case:
    return replace(
        case,
        nodes=[other for other in case.nodes if other != node],
        edges=[edge for edge in case.edges if node not in edge[:2]] + bridges,
        goal_names=[goal for goal in case.goal_names if goal != node],
    )


def _fewer_nodes(case: Case) -> Iterator[Case]:
    spare = [n for n in case.nodes if n != case.start and [n] != list(case.goal_names)]
    for node in spare:
        yield _without(case, node, [])
    for node in spare:
        entering = [(a, cost) for a, b, cost in case.edges if b == node != a]
        leaving = [(b, cost) for b, cost in case.moves(node) if b != node]
        if min(len(entering), len(leaving)) == 1:  # Or the edges would multiply.
            yield _without(case, node, [(a, b, x + y) for a, x in entering for b, y in leaving])
    for node in case.nodes:
        if node != case.start and [case.start] != list(case.goal_names):
            yield _without(replace(case, start=node), case.start, [])
        if not case.is_goal(node) and not case.is_goal(case.start):
            yield _without(replace(case, goal_names=[node]), case.goal_names[0], [])
    if len(case.nodes) <= MAX_THOROUGH:
        for merged, kept in permutations(case.nodes, 2):
            yield _renamed(case, {merged: kept})


def _with_costs(case: Case, costs: Mapping[int, int]) -> Case:
    return replace(case, edges=[(a, b, costs.get(n, c)) for n, (a, b, c) in enumerate(case.edges)])


def _smaller_numbers(case: Case, plain_cost: int) -> Iterator[Case]:
    costs = {n: cost for n, (_, _, cost) in enumerate(case.edges) if cost != plain_cost}
    yield replace(case, scale=1)
    yield replace(case, h={})
    yield _with_costs(case, dict.fromkeys(costs, plain_cost))
    halved = _with_costs(case, {n: cost // 2 for n, cost in costs.items()})
    yield replace(halved, h={node: h // 2 for node, h in case.h.items()})
    for n, cost in costs.items():
        for lower in (plain_cost, *range(1, cost)):
            yield _with_costs(case, {n: lower})
    for node, h in case.h.items():
        for lower in range(h):
            yield replace(case, h={**case.h, node: lower})
    if len(case.nodes) <= MAX_THOROUGH:
        for count in (2, 3):
            for chosen in combinations([n for n, cost in costs.items() if cost], count):
                yield _with_costs(case, {n: costs[n] - 1 for n in chosen})


def _simpler(case: Case, plain_cost: int) -> Iterator[Case]:
    yield from _fewer_nodes(case)
    for n in range(len(case.edges)):
        yield replace(case, edges=[*case.edges[:n], *case.edges[n + 1 :]])
    for goal in case.goal_names:
        yield replace(case, goal_names=[goal])
    yield from _smaller_numbers(case, plain_cost)
    yield from _with_usual_names(case)


def shrink(
    failed: Trial, fails: Callable[[Case], Trial | None], plain_cost: int, deadline: float
) -> Trial:
    """A failure from which no one of our changes leads to a simpler one, if there is time.

    `plain_cost` is the simplest cost: 0, or 1 if the algorithm pays no heed to costs.
    """
    consistent = failed.case.is_consistent
    while True:
        now = size(failed.case, plain_cost)
        changed = takewhile(lambda _: perf_counter() < deadline, _simpler(failed.case, plain_cost))
        cases = (case.with_sound_estimates(consistent) for case in changed)
        trials = (fails(case) for case in cases if size(case, plain_cost) < now)
        if not (smaller := next(filter(None, trials), None)):
            return failed
        failed = smaller
