"""A file that gives no direction is searched one-way. This checks whether that mattered."""

from collections.abc import Iterable, Sequence
from itertools import chain

from solver.problem import Path, PathFinder, Problem, Suggestion
from solver.text.messages import msg


class _TwoWay(Problem[str]):
    """The same graph, in which any edge may also be taken backwards."""

    def __init__(self, one_way: Problem[str]) -> None:
        self.one_way, self.start, self.scale = one_way, one_way.start, one_way.scale

    def moves(self, state: str) -> Iterable[tuple[str, int]]:
        return chain(self.one_way.moves(state), self.one_way.moves_into(state))

    def is_goal(self, state: str) -> bool:
        return self.one_way.is_goal(state)

    def all_states(self) -> Sequence[str] | None:
        return self.one_way.all_states()


def suggest_two_way(
    problem: Problem[str], best: Path | None, cheapest: PathFinder
) -> Suggestion | None:
    two_way = cheapest(_TwoWay(problem))
    if two_way is None or (best and best.cost <= two_way.cost):
        return None
    show = problem.show_apart(two_way.cost, best.cost) if best else problem.show
    note = msg("The file gave no direction. With **two-way** edges, a path costs **{cost}**.")
    how, button = msg("To search them, set directed=off."), msg("Make them two-way")
    return Suggestion(note.using(cost=show(two_way.cost)), how, button, {"directed": "off"})
