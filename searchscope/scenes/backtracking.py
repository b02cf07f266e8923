"""What the pictures of Sudoku and the knight's tour share: choices made, and choices undone."""

from dataclasses import dataclass
from typing import Any, ClassVar

from searchscope.scenes.base import Scene, Shot

SIDE = 468
"""The side of a board."""
MOST_CHOICES = 7


@dataclass(frozen=True)
class Alternative:
    label: str
    key: str
    role: str
    """`tried` once it has been searched, `taken`, or `other`."""


@dataclass(frozen=True)
class Fork:
    """A point on the path where there was more than one move."""

    place: str
    alternatives: list[Alternative]


class BacktrackingScene(Scene):
    has_own_legend = True

    trail_length: ClassVar[int] = 256

    def describe_fork(self, state: Any, successors: list[Any]) -> tuple[str, list[str]]:
        """What was being chosen, and a short label for each successor."""
        raise NotImplementedError

    def abandoned(self, shot: Shot) -> Any | None:
        """The state that the search has just backed up from, if it has."""
        frame = shot.frame
        if not (frame and frame.step and frame.search.backtracks and shot.depth):
            return None
        before = frame.trace.taken[frame.step - 1]
        if shot.state != frame.state or frame.trace.parent[frame.node] == before:
            return None
        return frame.trace.states[before]

    def forks(self, shot: Shot) -> list[Fork]:
        """The latest choices on the path, oldest first."""
        search = shot.frame.search if shot.frame else None
        moves = search.ordered_moves(self.problem) if search else self.problem.moves
        forks: list[Fork] = []
        for at in range(len(shot.trail) - 1, 0, -1):
            successors = [state for state, _ in moves(shot.trail[at - 1])]
            if len(successors) > 1:
                place, labels = self.describe_fork(shot.trail[at - 1], successors)
                taken, roles = successors.index(shot.trail[at]), ["other"] * len(successors)
                if search and search.backtracks:
                    roles[:taken] = ["tried"] * taken
                roles[taken] = "taken"
                alternatives = map(Alternative, labels, map(self.key, successors), roles)
                forks.append(Fork(place, list(alternatives)))
            if len(forks) == MOST_CHOICES:
                break
        return forks[::-1]

    def story(self, shot: Shot) -> dict[str, object]:
        """The values for the notes beside the board."""
        return {
            "shot": shot,
            "forks": self.forks(shot),
            "dead_end": self.problem.dead_end(shot.state),
        }
