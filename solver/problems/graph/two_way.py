"""A file that gives no direction is searched one-way. This checks whether that mattered."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from solver.problem import Problem
from solver.problems.graph.problem import GraphProblem
from solver.recording.path import Path
from solver.text.messages import Message, msg


class _TwoWay(Problem[str]):
    """The same graph, in which any edge may also be taken backwards."""

    def __init__(self, one_way: GraphProblem) -> None:
        self.one_way, self.start, self.scale = one_way, one_way.start, one_way.scale

    def moves(self, state: str) -> Iterable[tuple[str, int]]:
        return chain(self.one_way.moves(state), self.one_way.moves_into(state))

    def is_goal(self, state: str) -> bool:
        return self.one_way.is_goal(state)

    def all_states(self) -> Sequence[str]:
        return self.one_way.graph.nodes


def two_way_note(
    problem: Problem[Any], best: Path | None, cheapest: Callable[[Problem[Any]], Path | None]
) -> Message | None:
    """Says if two-way edges would beat `best`, the cheapest one-way path, or None for no path."""
    if not (isinstance(problem, GraphProblem) and problem.direction_assumed and problem.as_shipped):
        return None
    two_way = cheapest(_TwoWay(problem))
    if two_way is None or (best and best.cost <= two_way.cost):
        return None
    show = problem.show_apart(two_way.cost, best.cost) if best else problem.show
    note = msg("The file gave no direction. With **two-way** edges, a path costs **{cost}**.")
    return note.using(cost=show(two_way.cost))
