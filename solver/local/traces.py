"""The record of one local search, or of many trials of it."""

from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from solver.local.algorithms.base import Event, LocalSearch, Step
from solver.memory import limit
from solver.progress import Watcher
from solver.recording import Limit
from solver.running.budget import Budget, LimitReached
from solver.running.dice import MAX_SEED

BYTES_A_STEP = 600
MAX_STEPS_KEPT = limit(300_000_000, in_a_browser=80_000_000) // BYTES_A_STEP


class Outcome(StrEnum):
    FOUND = auto()
    STUCK = auto()
    STOPPED = auto()
    SAMPLED = auto()
    """Many trials, which give a rate of success."""


class Trace:
    abridgement = None
    steps: int
    stopped_by: Limit | None
    seconds: float


class Walk(Trace):
    """A state of a local search is small, so each step is kept whole."""

    def __init__(self, search: LocalSearch, progress: Watcher | None) -> None:
        budget = Budget(search.rules.max_steps, search.rules.max_seconds, progress)
        steps = search.steps(search.rules.seed)
        self.taken: list[Step] = [next(steps)]
        self.restarts_at: list[int] = []
        self.best_at = [0]
        """The steps that improved on every earlier one."""
        with budget.spending():
            for step in steps:
                if budget.steps == MAX_STEPS_KEPT:
                    raise LimitReached(Limit.MEMORY)
                budget.take_step()
                self.taken.append(step)
                if step.event is Event.RESTART:
                    self.restarts_at.append(budget.steps)
                if search.problem.gain(self.taken[self.best_at[-1]].value, step.value) > 0:
                    self.best_at.append(budget.steps)
        self.values = np.array([step.value for step in self.taken], float)
        """For the chart, which should not have to read every step."""
        self.steps, self.stopped_by, self.seconds = budget.steps, budget.stopped_by, budget.seconds


class Trial(NamedTuple):
    seed: int
    outcome: Outcome
    steps: int
    successes: int = 0
    """This and the next two are totals over all the trials so far."""
    steps_to_succeed: int = 0
    steps_to_fail: int = 0


class Trials(Trace):
    """Each of its steps is a whole run, from the next seed."""

    def __init__(self, search: LocalSearch, count: int, progress: Watcher | None) -> None:
        budget = Budget(count, search.rules.max_seconds, progress)
        self.taken: list[Trial] = [Trial(search.rules.seed, Outcome.SAMPLED, 0)]
        """Step 0 is no trial."""
        with budget.spending():
            for number in range(count):
                seed = (search.rules.seed + number) % (MAX_SEED + 1)
                outcome, steps = _try(search, seed, budget)
                budget.take_step()
                last, found = self.taken[-1], outcome is Outcome.FOUND
                totals = (
                    last.steps_to_succeed + steps * found,
                    last.steps_to_fail + steps * (not found),
                )
                self.taken.append(Trial(seed, outcome, steps, last.successes + found, *totals))
        self.steps, self.stopped_by, self.seconds = budget.steps, budget.stopped_by, budget.seconds


def _try(search: LocalSearch, seed: int, budget: Budget) -> tuple[Outcome, int]:
    for number, step in enumerate(search.steps(seed)):
        if number > search.rules.max_steps:
            return Outcome.STOPPED, number - 1
        if search.is_goal(step):
            return Outcome.FOUND, number
        budget.check_time()
    return Outcome.STUCK, number
