"""Weighted A* trusts h more than A* does. It often expands less, and may find a costlier path."""

from decimal import Decimal
from typing import Any

from solver.algorithms.best_first import AStar
from solver.algorithms.rules import Rules
from solver.problem import Problem


class WeightedAStar(AStar):
    name, parameters = "wastar", ("weight",)

    def __init__(self, problem: Problem[Any], rules: Rules) -> None:
        super().__init__(problem, rules)
        self._weight = rules.weight.as_integer_ratio()

    def f(self, g: int, h: int) -> int:
        """g + weight × h, multiplied by the weight's denominator so that ties are exact."""
        numerator, denominator = self._weight
        return denominator * g + numerator * h

    def f_in_units(self, g: int, h: int) -> Decimal:
        return g + self.rules.weight * h
