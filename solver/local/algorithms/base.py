"""What all local searches share."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Any, NamedTuple

from solver.family import BaseAlgorithm
from solver.local.problem import LocalProblem, Neighbour, Value
from solver.local.rules import Rules
from solver.running.dice import Dice


class Event(StrEnum):
    START = auto()
    BETTER = auto()
    LEVEL = auto()
    WORSE = auto()
    REFUSED = auto()
    """Annealing drew a worse move, and did not take it."""
    RESTART = auto()


class Step(NamedTuple):
    event: Event
    state: Any
    value: Value
    """Of the state after the step."""
    tried: Neighbour | None = None
    level_moves: int = 0
    """How many hill climbing has just made in a row."""
    temperature: float | None = None
    chance: float | None = None


class LocalSearch(BaseAlgorithm):
    problem: LocalProblem[Any]
    rules: Rules

    def steps(self, seed: int) -> Iterator[Step]:
        """From step 0, until the value is the best possible or the search gives up."""
        problem, dice = self.problem, Dice(seed)
        state = problem.random_state(dice) if problem.start is None else problem.start
        yield (start := Step(Event.START, state, problem.value(state)))
        yield from self.search(start, dice)

    def search(self, current: Step, dice: Dice) -> Iterator[Step]:
        raise NotImplementedError

    def is_goal(self, step: Step) -> bool:
        return step.value == self.problem.best_possible
