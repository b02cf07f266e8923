"""Whether an order of requests could be an algorithm's, under any tie-break and successor order.

Only a state's first request counts, since courses differ on repeats. A request about a goal does
not count at all, since some code asks before it tests.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from solver.problem import Problem
from solver.text.messages import Message, msg


class Departure(NamedTuple):
    request: int
    why: Message


class Ranking(NamedTuple):
    """How a best-first search orders the states that it has been shown."""

    letter: str | Message
    extend: Callable[[int, int, int], int]
    """A successor's g, from its parent's g, the move's cost and the successor's h."""
    priority: Callable[[int, int], int]
    """From g and h."""
    keeps_first: bool = False
    """Whether it ignores a cheaper path to a state that it has been shown before."""


BY_DEPTH = Ranking(msg("depth"), lambda g, cost, h: g + 1, lambda g, h: g)
BY_G = Ranking("g", lambda g, cost, h: g + cost, lambda g, h: g)
BY_H = BY_G._replace(letter="h", priority=lambda g, h: h)
BY_F = BY_G._replace(letter="f", priority=lambda g, h: g + h)
RANKINGS = {"bfs": BY_DEPTH, "ucs": BY_G, "greedy": BY_H, "astar": BY_F, "iddfs": BY_DEPTH}


def first_requests(problem: Problem[Any], order: Sequence[Any]) -> Iterator[tuple[int, Any]]:
    asked = set()
    for request, state in enumerate(order):
        if state not in asked and not problem.is_goal(state):
            asked.add(state)
            yield request, state


def _never_shown(request: int, state: Any) -> Departure:
    why = msg("Your code expanded **{state}**, which it had not reached, or only through a goal.")
    return Departure(request, why.using(state=state))


def best_first(ranking: Ranking, problem: Problem[Any], order: Sequence[Any]) -> Departure | None:
    g, waiting, ages = {problem.start: 0}, {problem.start: 0}, count(1)
    heap = [(0, 0, problem.start)]
    for request, state in first_requests(problem, order):
        if state not in waiting:
            return _never_shown(request, state)
        while heap[0][2] not in waiting:
            heappop(heap)
        if waiting[best := heap[0][2]] < waiting[state]:
            why = msg(
                "Your code expanded **{state}**, with {letter} = {value}, when it had been shown "
                "**{best}**, with {letter} = {least}."
            ).using(state=state, best=best)
            show = str if ranking is BY_DEPTH else problem.show
            why = why.using(value=show(waiting[state]), least=show(waiting[best]))
            return Departure(request, why.using(letter=ranking.letter))
        del waiting[state]
        for successor, cost in problem.moves(state):
            onward = ranking.extend(g[state], cost, h := problem.estimate(successor))
            improves = successor in waiting and onward < g[successor] and not ranking.keeps_first
            if successor not in g or improves:
                g[successor], waiting[successor] = onward, ranking.priority(onward, h)
                heappush(heap, (waiting[successor], next(ages), successor))
    return None


def _leads_to(problem: Problem[Any], source: Any, target: Any) -> bool:
    return any(successor == target for successor, _ in problem.moves(source))


def depth_first(problem: Problem[Any], order: Sequence[Any]) -> Departure | None:
    """It may back up past a state only when the successors first shown there have been expanded.

    That holds whether the code marks a state when it adds it or when it takes it.
    """
    shown, waiting = {problem.start}, {problem.start}
    branch: list[tuple[Any, list[Any]]] = []
    for request, state in first_requests(problem, order):
        if state not in waiting:
            return _never_shown(request, state)
        while branch and not _leads_to(problem, branch[-1][0], state):
            left, children = branch.pop()
            if missed := [child for child in children if child in waiting]:
                why = msg(
                    "Your code turned to **{state}**, and left **{missed}** waiting below "
                    "**{left}**. Depth-first search finishes a branch first."
                )
                return Departure(request, why.using(state=state, missed=missed[0], left=left))
        children = [child for child, _ in problem.moves(state) if child not in shown]
        branch.append((state, children))
        shown.update(children)
        waiting.update(children)
        waiting.remove(state)
    return None


CHECKS: dict[str, Callable[[Problem[Any], Sequence[Any]], Departure | None]] = {
    "dfs": depth_first,
    **{name: partial(best_first, ranking) for name, ranking in RANKINGS.items()},
}


def down_branches(problem: Problem[Any], order: Sequence[Any]) -> Departure | None:
    """In every round of iterative deepening, a state's parent is on the branch being followed."""
    branch: list[Any] = []
    for request, state in enumerate(order):
        if state != problem.start and state not in branch:
            while branch and not _leads_to(problem, branch[-1], state):
                branch.pop()
            if not branch:
                why = msg(
                    "Your code went from **{before}** straight to **{state}**, on another branch. "
                    "Iterative deepening would have begun a new round from the start."
                )
                return Departure(request, why.using(before=order[request - 1], state=state))
        branch.append(state)
    return None
