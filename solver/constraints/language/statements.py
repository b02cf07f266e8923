"""Reads a whole problem, one statement a line.

>>> read_network("A B C: 1..3\\nalldiff(A, B, C)").relations[0].text
'A != B'
"""

import operator
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from solver.constraints.expressions import Binary, Lookup, Value
from solver.constraints.language.declarations import (
    is_declaration,
    read_declaration,
    refuse_repeats,
    words_of,
)
from solver.constraints.language.limits import MAX_CONSTRAINTS, MAX_SYMBOLS_ON_A_PAIR, MAX_VARIABLES
from solver.constraints.language.parser import Vocabulary, parse
from solver.constraints.language.tokens import tokenize, without_comment
from solver.constraints.network import Constraint, Network, Variable
from solver.errors import InputError
from solver.formats.graph import Point
from solver.formats.typed import Mistake, at_line, split_lines
from solver.text.messages import msg

_FENCE = re.compile(r"```\w*")
_BULLET = re.compile(r"[-–]\s")
_COORDINATE = r"(-?[0-9]{1,6}(?:\.[0-9]{1,6})?)"
_POSITION = re.compile(rf"pos\s*\(\s*(\w+)\s*\)\s*=\s*{_COORDINATE}[\s,]+{_COORDINATE}")


class _Variables:
    def __init__(self) -> None:
        self.domains: dict[str, tuple[Value, ...]] = {}
        self._values: set[Value] = set()

    def declare(self, statement: str) -> None:
        names, values = read_declaration(statement)
        if len(self.domains) + len(names) > MAX_VARIABLES:
            raise Mistake(msg("A problem may have up to {most:,} variables.", most=MAX_VARIABLES))
        refuse_repeats(names)
        if again := [name for name in names if name in self.domains]:
            why = msg(
                "{name} already has values. To narrow them, write a constraint with == or !=."
            )
            raise Mistake(why.using(name=again[0]))
        self.domains |= dict.fromkeys(names, values)
        self._values.update(values)
        if both := [name for name in self.domains if name in self._values]:
            raise Mistake(msg("{name} cannot be both a variable and a value.", name=both[0]))


class _Constraints:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.constraints: list[Constraint] = []
        self.positions: dict[int, Point] = {}
        self._symbols: Counter[frozenset[int]] = Counter()

    def read(self, statement: str) -> None:
        tokens, text = tokenize(statement), " ".join(statement.split())
        if tokens[:2] == ["pos", "("]:
            self._place(statement)
        elif tokens[:2] == ["alldiff", "("] and tokens[-1] == ")":
            self._add_pairs(words_of(statement[statement.index("(") :]))
        elif _BULLET.match(statement):
            raise Mistake(msg("Is the dash a bullet? Remove it, or write a minus as in -X."))
        else:
            test, scope = parse(tokens, self.vocabulary)
            self._add(Constraint(text, scope, test), len(tokens))

    def _place(self, statement: str) -> None:
        if not (match := _POSITION.fullmatch(statement)):
            raise Mistake(msg("A position is two numbers, as in pos(A) = 3 4."))
        self.positions[self.vocabulary.variable(match[1])] = float(match[2]), float(match[3])

    def _add_pairs(self, names: list[str]) -> None:
        if len(names) < 2 or not all(map(str.isidentifier, names)):
            raise Mistake(msg("alldiff takes two or more variables, as in alldiff(A, B, C)."))
        group = tuple(map(self.vocabulary.variable, names))
        refuse_repeats(names)
        for (a, first), (b, second) in combinations(zip(group, names, strict=True), 2):
            test = Binary(operator.ne, Lookup(a), Lookup(b))
            self._add(Constraint(f"{first} != {second}", (a, b), test, group), symbols=3)

    def _add(self, constraint: Constraint, symbols: int) -> None:
        self.constraints.append(constraint)
        if len(self.constraints) > MAX_CONSTRAINTS:
            why = msg("A problem may have up to {most:,} constraints, with alldiff as its pairs.")
            raise Mistake(why.using(most=MAX_CONSTRAINTS))
        if len(pair := frozenset(constraint.scope)) == 2:
            self._symbols[pair] += symbols
        if self._symbols[pair] > MAX_SYMBOLS_ON_A_PAIR:
            why = msg("The constraints on one pair may have {most:,} names, numbers and signs.")
            raise Mistake(why.using(most=MAX_SYMBOLS_ON_A_PAIR))


def read_network(text: str, option: str = "text") -> Network:
    """A mistake is reported against `option`, with its line."""
    lines = split_lines(text)

    @contextmanager
    def blaming(number: int) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            raise at_line(option, lines, number, mistake.why) from None

    statements = [
        (number, statement)
        for number, line in enumerate(lines, 1)
        if (statement := without_comment(line)) and not _FENCE.fullmatch(statement)
    ]
    variables = _Variables()
    for number, statement in statements:
        if is_declaration(statement):
            with blaming(number):
                variables.declare(statement)
    if not variables.domains:
        why = msg("The problem has no variables. Give them with their values, as in X Y: 1..4.")
        raise InputError(option, why)
    rest = _Constraints(Vocabulary(variables.domains))
    for number, statement in statements:
        if not is_declaration(statement):
            with blaming(number):
                rest.read(statement)
    declared = [
        Variable(name, values, rest.positions.get(number))
        for number, (name, values) in enumerate(variables.domains.items())
    ]
    return Network(declared, rest.constraints)
