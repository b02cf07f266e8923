"""Simulated annealing: try random moves, and take a worse one with a falling chance."""

from collections.abc import Iterator
from math import exp

from solver.local.algorithms.base import Event, LocalSearch, Step
from solver.local.rules import FROZEN
from solver.running.dice import Dice
from solver.text.messages import msg


class Annealing(LocalSearch):
    name, title, position = "annealing", msg("Annealing"), 2
    parameters = ("temperature", "cooling", "seed", "trials")

    def search(self, current: Step, dice: Dice) -> Iterator[Step]:
        problem, rules = self.problem, self.rules
        temperature, frozen = float(rules.temperature), float(rules.temperature * FROZEN)
        while temperature >= frozen and not self.is_goal(current):
            tried = problem.random_neighbour(current.state, dice)
            gain = problem.gain(current.value, tried.value)
            # Systems may differ in the last bit of exp. That turns about one draw in 10**16.
            chance = 1.0 if gain >= 0 else exp(float(gain) / temperature)
            if dice.random() < chance:
                event = Event.BETTER if gain > 0 else Event.WORSE if gain else Event.LEVEL
                current = Step(event, problem.after(current.state, tried.move), tried.value, tried)
            else:
                current = Step(Event.REFUSED, current.state, current.value, tried)
            yield current._replace(temperature=temperature, chance=chance)
            temperature *= float(rules.cooling)
