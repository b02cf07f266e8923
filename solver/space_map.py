"""A whole state space, by how many moves each state is from the start."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from solver.analysis.true_costs import MAX_LISTED, least_costs
from solver.errors import InputError
from solver.problem import Problem
from solver.recording.driver import MAX_EVENTS
from solver.text.messages import msg
from solver.user_code.vetting import vet


class Layers(list[list[Any]]):
    """The states at each depth."""

    def __init__(self, depths: Mapping[Any, int]) -> None:
        super().__init__([] for _ in range(max(depths.values()) + 1))
        for state, depth in depths.items():
            self[depth].append(state)
        self.nbytes = 150 * len(depths)

    def at_depth(self, depth: int, part: slice) -> list[Any]:
        return self[depth][part]


@dataclass(frozen=True)
class SpaceMap:
    store: Any
    """A `Layers`, or the problem's `packed_depths`."""
    levels: list[int]
    """How many states lie at each depth."""
    goal_depth: int | None
    shortest_solutions: int
    """How many sequences of states reach a goal in the fewest moves."""

    @property
    def nbytes(self) -> int:
        return int(self.store.nbytes)

    def result(self, problem: Problem[Any]) -> dict[str, Any]:
        """The map, as `searchscope map --json` prints it."""
        farthest = self.store.at_depth(len(self.levels) - 1, slice(None))
        return {
            "states": sum(self.levels),
            "levels": self.levels,
            "farthest": sorted(map(vet(problem).name, farthest)),
            "goal_depth": self.goal_depth,
            "shortest_solutions": self.shortest_solutions,
        }


class _CountingMoves(Problem[Any]):
    equal_costs = True

    def __init__(self, problem: Problem[Any]) -> None:
        self.start, self._moves = problem.start, problem.moves

    def moves(self, state: Any) -> Iterable[tuple[Any, int]]:
        return ((successor, 1) for successor, _ in self._moves(state))


def _too_large(problem: Problem[Any]) -> InputError:
    why = msg(
        "This problem has more than {most:,} states or {moves:,} moves, too many to "
        "count. Try a smaller one.",
        most=MAX_LISTED,
        moves=MAX_EVENTS,
    )
    return InputError(problem.options[0].name if problem.options else "problem", why)


def check_size(problem: Problem[Any]) -> None:
    """Refuse a space that is known in advance to be too large."""
    if problem.at_least_states() > MAX_LISTED:
        raise _too_large(problem)


def map_space(problem: Problem[Any]) -> SpaceMap:
    """Walk everything that the start can reach, going on past any goal.

    >>> from solver import Puzzle
    >>> map_space(Puzzle("1230")).levels
    [1, 2, 2, 2, 2, 2, 1]
    """
    problem = vet(problem)
    check_size(problem)
    if (table := problem.packed_depths()) is not None:
        depths = dict(table.items())
    else:
        most = MAX_LISTED if problem.all_states() is None else None
        depths = least_costs(_CountingMoves(problem), most) or {}
    if not depths:
        raise _too_large(problem)
    layers = Layers(depths)
    goal_depth = min((d for state, d in depths.items() if problem.is_goal(state)), default=None)
    ways = Counter([problem.start])
    for depth in range(1, (goal_depth or 0) + 1):
        ways, before = Counter(), ways
        for state, count in before.items():
            for successor in {to for to, _ in problem.moves(state) if depths[to] == depth}:
                ways[successor] += count
    shortest = sum(count for state, count in ways.items() if problem.is_goal(state))
    return SpaceMap(table or layers, list(map(len, layers)), goal_depth, shortest)
