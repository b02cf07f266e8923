"""The short way to state a game of your own."""

import textwrap
from collections.abc import Iterable
from typing import Any

from solver.games.game import BaseGame, State
from solver.options import Text
from solver.text.messages import msg
from solver.user_code.faults import fault

AFTER = Text(
    "after",
    msg("After"),
    msg("Start after these moves. Give each by its place among the moves, from 1, as in 2 1 3."),
    longest=10_000,
)


class SimpleGame(BaseGame[State]):
    """Give it `start`, `player`, `successors` and `value`, and optionally `estimate` and `draw`.

    >>> from solver import solve
    >>> class TakeTheLast(SimpleGame[tuple[int, str]]):
    ...     start = (4, "max")
    ...     def player(self, state): return state[1]
    ...     def successors(self, state):
    ...         left, other = state[0], "min" if state[1] == "max" else "max"
    ...         return [(f"take {n}", (left - n, other)) for n in (1, 2) if n <= left]
    ...     def value(self, state): return -1 if state[1] == "max" else 1
    >>> result = solve(TakeTheLast()).result()
    >>> result["value"], result["move"]
    (1, 'take 1')
    """

    options = (AFTER,)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = vars(cls).get("kind", cls.__name__.lower())
        cls.title = vars(cls).get("title", msg("{title}", title=cls.__name__))

    def player(self, state: State) -> str:
        """Who moves: "max", "min" or "chance"."""
        raise fault(state, msg("the class has no method {method}.", method="player(self, state)"))

    def successors(self, state: State) -> Iterable[tuple[str, State] | tuple[str, State, Any]]:
        """Each (move's name, next state), and none when the game is over.

        Chance's moves are equally likely, unless each has its probability as a third item.
        """
        method = "successors(self, state)"
        raise fault(state, msg("the class has no method {method}.", method=method))

    def value(self, state: State) -> Any:
        """What a game that is over is worth to MAX."""
        raise fault(state, msg("the class has no method {method}.", method="value(self, state)"))

    def estimate(self, state: State) -> Any:
        """A guess at the value of a game that is not over. Pages quote your method's docstring."""
        raise NotImplementedError

    def draw(self, state: State) -> str:
        """A picture, as a few short lines of text."""
        return textwrap.fill(str(state), 16)
