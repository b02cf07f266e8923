"""The problem object that a student's function is given. It answers to three sets of names."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from solver.own_search.faults import Misuse
from solver.problem import Problem
from solver.text.messages import Message, excerpt, msg
from solver.user_code.adapter import Adapter
from solver.user_code.faults import quoted

ILLEGAL_COST = 999_999
"""What Berkeley's problems answer for actions that cannot be taken."""


class Style(Enum):
    OURS = auto()
    BERKELEY = auto()
    AIMA = auto()


class _NoSuchMember(Misuse, AttributeError):
    """It is an AttributeError too, so that `hasattr` works."""


class Move(NamedTuple):
    action: str
    to: Any
    cost: float
    units: int


@cache
def _exact_floats(scale: int) -> type[float]:
    class Cost(float):
        """Sums are rounded to the problem's units, so that 0.1 + 0.2 ties with 0.3."""

        __slots__ = ()

        def __add__(self, other: Any) -> Any:
            if type(other) not in (Cost, int):
                return float(self) + other
            return Cost(round((float(self) + float(other)) * scale) / scale)

        __radd__ = __add__

    return Cost


def is_node(value: object) -> bool:
    return hasattr(value, "state") and hasattr(value, "parent")


def no_such_action(state: object, action: object) -> Message:
    why = msg("{action} is not an action in the state {state}.")
    return why.using(action=quoted(action), state=quoted(state))


def _unused(name: str, taken: Container[Any]) -> str:
    """Tells apart the actions of parallel edges."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


class Atlas:
    """A problem as the student sees it.

    A built-in problem's states are handed over as their names, which can be printed and compared.
    A user's own problem keeps its own states.
    """

    def __init__(self, problem: Problem[Any]) -> None:
        self.problem = problem
        self.states: dict[Any, Any] = {}
        """The problem's own state, for each that was handed over."""
        self._handed: dict[Any, Any] = {}
        self._moves: dict[Any, list[Move]] = {}
        self._namesakes: Counter[str] = Counter()
        self.start = self.hand_over(problem.start)

    def hand_over(self, state: Any) -> Any:
        if state not in self._handed:
            handed = state if isinstance(self.problem, Adapter) else self.problem.name(state)
            if handed in self.states:
                self._namesakes[handed] += 1
                handed = f"{handed} ({self._namesakes[handed] + 1})"
            self._handed[state], self.states[handed] = handed, state
        return self._handed[state]

    def knows(self, handed: object) -> bool:
        try:
            if handed not in self.states:
                for state in self.problem.all_states() or ():
                    self.hand_over(state)
            return handed in self.states
        except TypeError:  # It cannot be hashed.
            return False

    def state(self, handed: object) -> Any:
        if not self.knows(handed):
            why = msg("the problem was asked about {value}, which is not one of its states.")
            raise Misuse(why.using(value=quoted(handed, 60)))
        return self.states[handed]

    def amount(self, units: int) -> float:
        amount = self.problem.amount(units)
        is_whole = isinstance(amount, int) or amount == float("inf")
        return amount if is_whole else _exact_floats(self.problem.scale)(amount)

    def estimate(self, handed: object) -> float:
        return self.amount(self.problem.estimate(self.state(handed)))

    def moves(self, handed: Hashable) -> list[Move]:
        state = self.state(handed)
        if handed not in self._moves:
            moves: dict[str, Move] = {}
            for successor, units in self.problem.moves(state):
                action = _unused(self.problem.action(state, successor), moves)
                moves[action] = Move(action, self.hand_over(successor), self.amount(units), units)
            self._moves[handed] = list(moves.values())
        return self._moves[handed]

    def move(self, handed: Hashable, action: object) -> Move | None:
        return next((move for move in self.moves(handed) if move.action == action), None)


class Probe:
    def __init__(self, atlas: Atlas, on_request: Callable[[Any], None]) -> None:
        self._atlas, self._on_request = atlas, on_request
        self._goal_tests: Counter[Any] = Counter()
        self._style = Style.OURS
        self.start = atlas.start

    def __getattr__(self, name: str) -> Any:
        why = msg(
            "the problem has no “{name}”. It has start, successors, is_goal and heuristic, and "
            "the names that Berkeley's and aima-python's searches use for those."
        )
        raise _NoSuchMember(why.using(name=excerpt(name)))

    def __deepcopy__(self, memo: object) -> "Probe":
        return self  # A student's nodes may hold the problem, and be copied whole.

    def _expand(self, state: Any) -> list[Move]:
        self._on_request(self._atlas.state(state))
        return self._atlas.moves(state)

    def _move(self, state: Any, action: object) -> Move:
        if move := self._atlas.move(state, action):
            return move
        raise Misuse(no_such_action(state, action))

    def successors(self, state: Any) -> list[tuple[str, Any, float]]:
        return [move[:3] for move in self._expand(state)]

    def is_goal(self, state: Any) -> bool:
        is_goal = self._atlas.problem.is_goal(self._atlas.state(state))
        self._goal_tests[state] += 1
        return is_goal

    def heuristic(self, state: Any) -> float:
        return self._atlas.estimate(state)

    # Berkeley's CS188.

    def getStartState(self) -> Any:
        self._style = Style.BERKELEY
        return self.start

    def getSuccessors(self, state: Any) -> list[tuple[Any, str, float]]:
        self._style = Style.BERKELEY
        return [(move.to, move.action, move.cost) for move in self._expand(state)]

    isGoalState = is_goal

    def getCostOfActions(self, actions: Iterable[object] | None) -> float:
        if actions is None:
            return ILLEGAL_COST
        state, units = self.start, 0
        for action in actions:
            if not (move := self._atlas.move(state, action)):
                return ILLEGAL_COST
            state, units = move.to, units + move.units
        return self._atlas.amount(units)

    # aima-python, for the third and the fourth edition.

    @property
    def initial(self) -> Any:
        self._style = Style.AIMA
        return self.start

    def actions(self, state: Any) -> list[str]:
        self._style = Style.AIMA
        return [move.action for move in self._expand(state)]

    def result(self, state: Any, action: object) -> Any:
        return self._move(state, action).to

    goal_test = is_goal

    def action_cost(self, state: Any, action: object, successor: object) -> float:
        return self._move(state, action).cost

    def path_cost(self, so_far: float, state: Any, action: object, successor: object) -> float:
        return so_far + self._move(state, action).cost

    def h(self, node: Any, problem: object = None) -> float:
        """Takes a node or a state, so that it serves as Berkeley's `heuristic` too."""
        return self._atlas.estimate(node.state if is_node(node) else node)
