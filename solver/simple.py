"""The short way to state a problem of your own."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from solver.problem import Problem, State, heuristic_option
from solver.text.messages import msg
from solver.user_code.adapter import OWN, OWN_TITLE, SCALE, Adapter
from solver.user_code.faults import fault


class SimpleProblem(Problem[State]):
    """Give it `start`, `successors` and `is_goal`, and optionally `heuristic` and `draw`.

    >>> from solver import solve
    >>> class Doubling(SimpleProblem[int]):
    ...     start = 1
    ...     def successors(self, n): return [("add 1", n + 1, 1), ("double", n * 2, 1.5)]
    ...     def is_goal(self, n): return n == 10
    >>> solve(Doubling(), algorithm="ucs").result()["actions"]
    ['add 1', 'double', 'add 1', 'double']
    """

    scale = SCALE
    options = (
        heuristic_option(
            msg("The estimate h of the cost to the goal."),
            OWN,
            {OWN: OWN_TITLE, "zero": msg("Zero")},
        ),
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = vars(cls).get("kind", cls.__name__.lower())
        cls.title = vars(cls).get("title", msg("{title}", title=cls.__name__))

    def successors(self, state: State) -> Iterable[tuple[str, State, float]]:
        """Each (action, next state, cost), always in the same order."""
        raise fault(state, msg("the class has no method successors(self, state)."))

    def is_goal(self, state: State) -> bool:
        raise fault(state, msg("the class has no method is_goal(self, state)."))

    def heuristic(self, state: State) -> float:
        """An estimate of the cost to a goal. `math.inf` marks a dead end."""
        return 0

    def draw(self, state: State) -> str:
        """A picture: lines of text, or a whole SVG document."""
        return ""

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        return cls()

    # Only users' programs call these three. A search makes its own `Adapter`.

    def moves(self, state: State) -> list[tuple[State, int]]:
        return Adapter(self).moves(state)

    def estimate(self, state: State) -> int:
        return Adapter(self).estimate(state)

    def action(self, before: State, after: State) -> str:
        return Adapter(self).action(before, after)
