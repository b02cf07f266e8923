"""Steepest hill climbing: always take a best move, until none is an improvement."""

from collections.abc import Iterator
from typing import Any

from solver.family import Contrast
from solver.local.algorithms.base import Event, LocalSearch, Step
from solver.local.problem import LocalProblem, Neighbour
from solver.running.dice import Dice
from solver.text.messages import msg


def best_neighbours(problem: LocalProblem[Any], state: Any) -> list[Neighbour]:
    neighbours = problem.neighbours(state)
    best = (max if problem.direction > 0 else min)((n.value for n in neighbours), default=None)
    return [neighbour for neighbour in neighbours if neighbour.value == best]


class HillClimbing(LocalSearch):
    name, title, position = "hill-climbing", msg("Hill climbing"), 1
    parameters = ("sideways", "restarts", "seed", "trials")

    def search(self, current: Step, dice: Dice) -> Iterator[Step]:
        problem, restarts_left = self.problem, self.rules.restarts
        while not self.is_goal(current):
            best = dice.pick(best_neighbours(problem, current.state))
            gain, state = (
                problem.gain(current.value, best.value),
                problem.after(current.state, best.move),
            )
            if gain > 0:
                current = Step(Event.BETTER, state, best.value, best)
            elif gain == 0 and current.level_moves < self.rules.sideways:
                current = Step(Event.LEVEL, state, best.value, best, current.level_moves + 1)
            elif restarts_left:
                state, restarts_left = problem.random_state(dice), restarts_left - 1
                current = Step(Event.RESTART, state, problem.value(state))
            else:
                return
            yield current

    @property
    def contrast(self) -> Contrast:
        if self.rules.sideways:
            return Contrast(msg("Compare with no sideways moves"), {"sideways": "0"})
        return Contrast(msg("Compare with sideways moves"), {"sideways": "100"})
