"""A parsed expression: a tree that can be evaluated, given the values of its variables."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Value = int | str
Values = Mapping[int, Value]
"""By the variable's number."""


@dataclass(frozen=True, slots=True)
class Constant:
    value: Value

    def evaluate(self, values: Values) -> Any:
        return self.value


@dataclass(frozen=True, slots=True)
class Lookup:
    variable: int

    def evaluate(self, values: Values) -> Any:
        return values[self.variable]


@dataclass(frozen=True, slots=True)
class Unary:
    function: Callable[[Any], Any]
    operand: "Expression"

    def evaluate(self, values: Values) -> Any:
        return self.function(self.operand.evaluate(values))


@dataclass(frozen=True, slots=True)
class Binary:
    function: Callable[[Any, Any], Any]
    left: "Expression"
    right: "Expression"

    def evaluate(self, values: Values) -> Any:
        return self.function(self.left.evaluate(values), self.right.evaluate(values))


Expression = Constant | Lookup | Unary | Binary


def all_of(tests: Sequence[Expression]) -> Expression:
    """The tree is balanced, so that many tests do not make it deep."""
    if half := len(tests) // 2:
        return Binary(operator.and_, all_of(tests[:half]), all_of(tests[half:]))
    return tests[0]
