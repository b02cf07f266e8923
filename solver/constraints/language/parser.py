"""Parses one constraint by recursive descent, and checks that each operand suits its sign."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, NamedTuple

from solver.constraints.expressions import (
    Binary,
    Constant,
    Expression,
    Lookup,
    Unary,
    Value,
    all_of,
)
from solver.constraints.language.limits import MAX_NESTING, MAX_SCOPE, MAX_SYMBOLS
from solver.constraints.language.tokens import is_name, read_whole_number
from solver.formats.typed import Mistake
from solver.options import nearest, suggesting
from solver.text.messages import excerpt, msg

_EQUALITIES = {"==": operator.eq, "!=": operator.ne}
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_END = ""
_HINTS = {
    _END: msg("The constraint ends too soon. Is a value or a bracket missing?"),
    "|": msg("For a distance, write abs(X - Y). For either of two conditions, write “or”."),
    ",": msg("Write one constraint on each line, or join them with “and”."),
    **dict.fromkeys(
        ("=<", "=>", "->", "→", "⇒"),
        msg("To compare, write <= or >=. For “if P then Q”, write not (P) or Q."),
    ),
}


class Kind(Enum):
    NUMBER = auto()
    NAME = auto()
    """A named value, such as a colour, or a variable that has only those."""
    NAME_OR_NUMBER = auto()
    TRUTH = auto()


class Term(NamedTuple):
    expression: Expression
    kind: Kind
    name: str = ""


class Vocabulary:
    """The variables and the named values that constraints may use."""

    def __init__(self, domains: Mapping[str, Sequence[Value]]) -> None:
        self.numbers = {name: number for number, name in enumerate(domains)}
        self._terms: dict[str, Term] = {}
        for name, values in domains.items():
            named = {v: Term(Constant(v), Kind.NAME, v) for v in values if isinstance(v, str)}
            kind = Kind.NUMBER
            if named:
                kind = Kind.NAME if len(named) == len(values) else Kind.NAME_OR_NUMBER
            self._terms |= {**named, name: Term(Lookup(self.numbers[name]), kind, name)}

    def term(self, name: str) -> Term:
        if name not in self._terms:
            why = msg("There is no variable or value “{name}”.", name=excerpt(name))
            raise Mistake(suggesting(why, nearest(name, self._terms)))
        return self._terms[name]

    def variable(self, name: str) -> int:
        if name not in self.numbers:
            why = msg("There is no variable “{name}”.", name=excerpt(name))
            raise Mistake(suggesting(why, nearest(name, self.numbers)))
        return self.numbers[name]


def _operand(term: Term, kind: Kind, sign: str) -> Expression:
    if term.kind is kind:
        return term.expression
    if kind is Kind.TRUTH:
        raise Mistake(msg("“{sign}” needs a comparison, such as X == 1.", sign=sign))
    if term.kind is Kind.TRUTH:
        raise Mistake(msg("“{sign}” needs a number, not a comparison.", sign=sign))
    why = msg("“{sign}” needs numbers, and {name} is not one. Compare named values with == or !=.")
    raise Mistake(why.using(sign=sign, name=term.name))


def _compared(left: Term, sign: str, right: Term) -> Expression:
    if sign in _ORDERINGS:
        return Binary(_ORDERINGS[sign], *(_operand(t, Kind.NUMBER, sign) for t in (left, right)))
    if (left.kind is Kind.TRUTH) != (right.kind is Kind.TRUTH):
        raise Mistake(msg("“{sign}” has a comparison on one side only.", sign=sign))
    if {left.kind, right.kind} == {Kind.NAME, Kind.NUMBER}:
        why = msg("{name} is never a number, so “{sign}” cannot compare it with one.", sign=sign)
        raise Mistake(why.using(name=(left if left.kind is Kind.NAME else right).name))
    return Binary(_EQUALITIES[sign], left.expression, right.expression)


class _Parser:
    """Each method reads one level of precedence, from the loosest to the tightest."""

    def __init__(self, tokens: Sequence[str], vocabulary: Vocabulary) -> None:
        self.unread, self.vocabulary = [_END, *reversed(tokens)], vocabulary
        self.scope: dict[int, None] = {}
        self.depth = 0

    def take(self, *signs: str) -> str | None:
        return self.unread.pop() if self.unread[-1] in signs else None

    def expect(self, sign: str) -> None:
        if self.take(sign) is None:
            raise self.unexpected()

    def unexpected(self) -> Mistake:
        if hint := _HINTS.get(self.unread[-1]):
            return Mistake(hint)
        why = msg(
            "“{text}” was not expected here. A constraint may use {signs}.",
            text=excerpt(self.unread[-1]),
            signs="+ - * abs() == != < <= > >= and or not",
        )
        return Mistake(why)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Mistake(msg("Brackets and signs may nest {most} deep.", most=MAX_NESTING))
        yield
        self.depth -= 1

    def chain(
        self, read: Callable[[], Term], kind: Kind, signs: Mapping[str, Callable[[Any, Any], Any]]
    ) -> Term:
        term = read()
        while sign := self.take(*signs):
            left, right = _operand(term, kind, sign), _operand(read(), kind, sign)
            term = Term(Binary(signs[sign], left, right), kind)
        return term

    def prefixed(
        self, read: Callable[[], Term], kind: Kind, sign: str, function: Callable[[Any], Any]
    ) -> Term:
        with self.nested():
            return Term(Unary(function, _operand(read(), kind, sign)), kind)

    def disjunction(self) -> Term:
        return self.chain(self.conjunction, Kind.TRUTH, {"or": operator.or_})

    def conjunction(self) -> Term:
        return self.chain(self.negation, Kind.TRUTH, {"and": operator.and_})

    def negation(self) -> Term:
        if self.take("not"):
            return self.prefixed(self.negation, Kind.TRUTH, "not", operator.not_)
        return self.comparison()

    def comparison(self) -> Term:
        terms, signs = [self.sum()], []
        while sign := self.take(*_EQUALITIES, *_ORDERINGS):
            signs.append(sign)
            terms.append(self.sum())
        if signs.count("!=") > 1:
            why = msg("A chain of != is ambiguous. Write alldiff(A, B, C), or one pair on a line.")
            raise Mistake(why)
        # A chain evaluates its middle terms twice, so nested chains would take exponential time.
        if any(term.kind is Kind.TRUTH for term in terms[1:-1]):
            raise Mistake(msg("A chain of conditions is ambiguous. Compare them two at a time."))
        if not signs:
            return terms[0]
        return Term(all_of([*map(_compared, terms, signs, terms[1:])]), Kind.TRUTH)

    def sum(self) -> Term:
        return self.chain(self.product, Kind.NUMBER, {"+": operator.add, "-": operator.sub})

    def product(self) -> Term:
        return self.chain(self.atom, Kind.NUMBER, {"*": operator.mul})

    def atom(self) -> Term:
        token = self.unread[-1]
        if self.take("-"):
            return self.prefixed(self.atom, Kind.NUMBER, "-", operator.neg)
        if self.take("abs"):
            return self.prefixed(self.bracketed, Kind.NUMBER, "abs", abs)
        if token == "alldiff":
            raise Mistake(msg("alldiff goes on a line of its own, as in alldiff(A, B, C)."))
        if token[:1].isdigit():
            return Term(Constant(read_whole_number(self.unread.pop())), Kind.NUMBER)
        if not is_name(token):
            return self.bracketed()
        self.unread.pop()
        if self.take("("):
            why = msg("There is no function “{name}”. The only ones are abs and alldiff.")
            raise Mistake(why.using(name=excerpt(token)))
        term = self.vocabulary.term(token)
        if isinstance(term.expression, Lookup):
            self.scope[term.expression.variable] = None
        return term

    def bracketed(self) -> Term:
        self.expect("(")
        with self.nested():
            term = self.disjunction()
        self.expect(")")
        return term


def parse(tokens: Sequence[str], vocabulary: Vocabulary) -> tuple[Expression, tuple[int, ...]]:
    """The constraint's test, and its variables in the order in which it names them."""
    if len(tokens) > MAX_SYMBOLS:
        why = msg("A constraint may have up to {most:,} names, numbers and signs.")
        raise Mistake(why.using(most=MAX_SYMBOLS))
    parser = _Parser(tokens, vocabulary)
    term = parser.disjunction()
    parser.expect(_END)
    if term.kind is not Kind.TRUTH:
        raise Mistake(msg("A constraint compares things, as in X + 1 < Y."))
    if not 0 < len(parser.scope) <= MAX_SCOPE:
        why = msg("A constraint has 1 to {most} variables, and this one has {count}.")
        raise Mistake(why.using(most=MAX_SCOPE, count=len(parser.scope)))
    return term.expression, tuple(parser.scope)
