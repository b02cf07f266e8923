"""What the pictures of Sudoku and the knight's tour share: choices made, and choices undone."""

from typing import Any, NamedTuple

from searchscope.scenes.base import Focus, Scene

SIDE = 468
"""The side of a board."""
MAX_CHOICES = 7


class Alternative(NamedTuple):
    label: str
    key: str
    role: str
    """`tried` once it has been searched, `taken`, or `other`."""


class Fork(NamedTuple):
    """A point on the path where there was more than one move."""

    place: str
    alternatives: list[Alternative]


class BacktrackingScene(Scene):
    trail_length = 256

    def describe_fork(self, state: Any, successors: list[Any]) -> tuple[str, list[str]]:
        """What was being chosen, and a short label for each successor."""
        raise NotImplementedError

    def abandoned(self, focus: Focus) -> Any | None:
        """The state that the search has just backed up from, if it has."""
        step = focus.step
        if not (step and step.number and step.search.backtracks and focus.depth):
            return None
        before = step.trace.taken[step.number - 1]
        if focus.state != step.state or step.trace.parent[step.node] == before:
            return None
        return step.trace.states[before]

    def forks(self, focus: Focus) -> list[Fork]:
        """The latest choices on the path, oldest first."""
        search = focus.step.search if focus.step else None
        moves = search.ordered_moves(self.problem) if search else self.problem.moves
        forks: list[Fork] = []
        for at in range(len(focus.trail) - 1, 0, -1):
            successors = [state for state, _ in moves(focus.trail[at - 1])]
            if len(successors) > 1:
                place, labels = self.describe_fork(focus.trail[at - 1], successors)
                taken, roles = successors.index(focus.trail[at]), ["other"] * len(successors)
                if search and search.backtracks:
                    roles[:taken] = ["tried"] * taken
                roles[taken] = "taken"
                alternatives = map(Alternative, labels, map(self.key, successors), roles)
                forks.append(Fork(place, list(alternatives)))
            if len(forks) == MAX_CHOICES:
                break
        return forks[::-1]

    def notes(self, focus: Focus) -> dict[str, object]:
        notes = {"forks": self.forks(focus), "dead_end": self.problem.dead_end(focus.state)}
        return {"focus": focus, "legend": self.own_legend, **notes}
