"""Try it keeps the visitor's moves in the URL, and replays them for each page."""

from typing import Any, ClassVar, NamedTuple

from searchscope.explorer.host import Host
from searchscope.scenes.base import Focus, Picture
from solver import Problem
from solver.options import Text
from solver.text.messages import Message, msg

BETWEEN_MOVES = "."
PLAYED = Text("played", msg("Played"), msg("The moves made so far."), "", longest=10_000)


class Illegal(Exception):
    def __init__(self, why: Message) -> None:
        super().__init__(why)
        self.why = why


class Advice(NamedTuple):
    moves: int | None
    """The fewest moves to a goal. None if there is no way, or the search gave up."""
    best_next: Any = None
    gave_up: bool = False


class Turn(NamedTuple):
    states: list[Any]
    moves: list[str]
    refusal: Message | None
    """Why the last move asked for was not made."""
    picked: str = ""
    """What has been chosen towards the next move."""
    hinted: Any = None
    """A best next state, if the visitor asked for one."""

    @property
    def state(self) -> Any:
        return self.states[-1]

    def changes(self, *more: str, undo: int = 0, picked: str = "") -> dict[str, str]:
        """The options of the next page."""
        moves = [*self.moves[: len(self.moves) - undo], *more]
        return {"played": BETWEEN_MOVES.join(moves), "picked": picked, "hint": ""}


class TryIt:
    kind: ClassVar[str]
    instructions: Message

    def __init__(self, problem: Problem[Any], host: Host) -> None:
        self.host = host
        self.problem: Any = problem
        self.scene: Any = host.scene(problem)

    def after(self, state: Any, move: str) -> Any:
        """The state that a move, as written in the URL, leads to. Raises `Illegal`."""
        raise NotImplementedError

    def draw(self, turn: Turn) -> Picture:
        raise NotImplementedError

    def advice(self, state: Any) -> Advice | None:
        """A best next move, or None while it is being worked out."""
        raise NotImplementedError

    def replay(self, played: str) -> Turn:
        states, moves = [self.problem.start], list[str]()
        for move in filter(None, played.split(BETWEEN_MOVES)):
            try:
                states.append(self.after(states[-1], move))
            except Illegal as illegal:
                return Turn(states, moves, illegal.why)
            moves.append(move)
        return Turn(states, moves, None)

    def focus(self, turn: Turn) -> Focus:
        made = len(turn.moves)
        return Focus(turn.states[-2:], [made], made, solved=self.problem.is_goal(turn.state))
