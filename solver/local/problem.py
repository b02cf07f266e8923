"""What a local search needs of a problem."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from solver.family import BaseProblem
from solver.options import spell
from solver.running.dice import Dice
from solver.text.messages import Message

State = TypeVar("State")
Value = int | Decimal
Move = int
"""Each problem numbers its moves in its own way."""


class Neighbour(NamedTuple):
    move: Move
    value: Value


class LocalProblem(BaseProblem, Generic[State]):
    default_algorithm, yields_its_name = "hill-climbing", True
    direction: ClassVar[int]
    """1 if a higher value is better, and -1 if a lower one is."""
    value_name: ClassVar[Message]
    reading_note: ClassVar[Message]
    """Explains the picture, at the start."""
    success: ClassVar[Message]
    """The verdict on reaching the best possible value."""
    caveat: ClassVar[Message]
    """What it means not to have reached it."""

    start: State | None
    """None leaves it to the seed."""
    best_possible: Value

    def random_state(self, dice: Dice) -> State:
        raise NotImplementedError

    def value(self, state: State) -> Value:
        raise NotImplementedError

    def neighbours(self, state: State) -> Sequence[Neighbour]:
        raise NotImplementedError

    def random_neighbour(self, state: State, dice: Dice) -> Neighbour:
        return dice.pick(self.neighbours(state))

    def after(self, state: State, move: Move) -> State:
        raise NotImplementedError

    def spell(self, state: State) -> Any:
        """The state as the option `start` and a result's `path` give it."""
        raise NotImplementedError

    def describe(self, value: Value) -> Message:
        """A value with its unit."""
        raise NotImplementedError

    def describe_move(self, state: State, move: Move) -> Message:
        """A noun phrase, such as “queen 2 to row 5”."""
        raise NotImplementedError

    def gain(self, before: Value, after: Value) -> Value:
        """How much better the second value is. It is negative if it is worse."""
        return self.direction * (after - before)


def show(value: Value) -> str:
    return spell(value).replace("-", "−")


def as_json(value: Value) -> int | float:
    return int(value) if value == int(value) else float(value)
