"""Looks for other rules under which a wrong table would be right."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from solver.constraints.rules import INFERENCE, VALUES, VARIABLES
from solver.constraints.teaching.answers import GivenRow
from solver.constraints.teaching.feedback import first_wrong_row
from solver.constraints.teaching.table import MAX_ROWS, DomainTable, work_out
from solver.errors import InputError
from solver.options import describe_setting
from solver.text.messages import Message

_RULES = {option.name: option for option in (INFERENCE, VARIABLES, VALUES)}
MAX_MATCHES = 3
MAX_SECONDS_EACH = Decimal(1)


class Match(NamedTuple):
    changes: Mapping[str, str]
    is_whole: bool
    """Whether it gives every row of the answer, and not only those up to the first mistake."""

    @property
    def settings(self) -> list[Message]:
        return [describe_setting(_RULES[name], value) for name, value in self.changes.items()]


class Alternatives:
    """Each table is worked out once, however many answers are compared with it."""

    def __init__(self, table: DomainTable) -> None:
        self._search, self._assigns = table.search, table.assigns
        self._tables: dict[tuple[Any, ...], DomainTable | None] = {}

    def _changes(self) -> Iterator[dict[str, Any]]:
        for choices in product(*(option.choices for option in _RULES.values())):
            pairs = zip(_RULES, choices, strict=True)
            if changes := {n: c for n, c in pairs if c != getattr(self._search.rules, n)}:
                yield changes

    def _table(self, changes: Mapping[str, Any], rows: int) -> DomainTable | None:
        if (key := (rows, *changes.items())) not in self._tables:
            limits: dict[str, Any] = {"max_steps": 3 * MAX_ROWS, "max_seconds": MAX_SECONDS_EACH}
            try:
                self._tables[key] = work_out(self._search.under(**changes, **limits), rows)
            except InputError:  # The problem is too large for these rules.
                self._tables[key] = None
        return self._tables[key]

    def matching(self, answer: Sequence[GivenRow], wrong_row: int) -> list[Match]:
        """The fewest changes that give the whole answer, or else give it as far as a wrong row."""
        found = []
        for changes in self._changes() if self._assigns else ():
            if table := self._table(changes, max(1, answer[-1].number)):
                wrong = first_wrong_row(table, answer)
                if wrong is None or wrong.number > wrong_row:
                    found.append(Match({n: str(c) for n, c in changes.items()}, wrong is None))

        def rank(match: Match) -> tuple[bool, int]:
            return not match.is_whole, len(match.changes)

        best = min(map(rank, found), default=None)
        return [match for match in found if rank(match) == best][:MAX_MATCHES]
