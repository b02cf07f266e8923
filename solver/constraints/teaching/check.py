"""Checks a student's table of domains, and names the rule or slip behind a wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.teaching.alternatives import Alternatives, Match
from solver.constraints.teaching.answers import LABEL, TABLE, GivenRow, Reader, place_of
from solver.constraints.teaching.feedback import Difference, first_difference
from solver.constraints.teaching.table import (
    ROWS,
    DomainTable,
    asks_for_start,
    assigns,
    refuse_unless_by_hand,
    work_out,
)
from solver.text.messages import Message, counted, msg, sentences

ANSWER_OPTIONS = (TABLE, ROWS)


@dataclass(frozen=True)
class Check:
    correct: bool
    reason: Message
    step: int
    """The step at which the answer first goes wrong, or else that of its last row."""
    right_rows: Sequence[int]
    first: Difference | None = None
    variable: str | None = None
    """The heading of the first wrong cell, unless it is the row's assignment that is wrong."""
    matches: Sequence[Match] = ()
    nbytes = 10_000

    @property
    def is_unfinished(self) -> bool:
        return not (self.correct or self.first)

    @property
    def advice(self) -> Message | None:
        """Introduces the matches."""
        if not self.matches:
            return None
        if self.matches[0].is_whole:
            return msg("This would give your answer:")
        return msg("This would give your table as far as that row:")

    def result(self) -> dict[str, Any]:
        """As `searchscope check --json` prints it."""
        first = self.first
        return {
            "correct": self.correct,
            "first_difference": first and {"row": first.row, "variable": self.variable},
            "step": self.step,
            "right_rows": list(self.right_rows),
            "slip": (first and first.slip) or None,
            "matches": [{"options": dict(match.changes)} for match in self.matches],
            "partial": any(not match.is_whole for match in self.matches),
            "reason": str(self.reason),
        }


def _praise(table: DomainTable, answer: Sequence[GivenRow]) -> Message:
    if not table.assigns:
        return msg("**Correct.** Those are the domains that AC-3 leaves.")
    told = msg("**Correct.** That is the whole table.")
    if not table.is_whole:
        told = counted(
            "**Correct.** That is the first assignment. The search goes on.",
            "**Correct.** Those are the first {n} assignments. The search goes on.",
            len(table.rows) - 1,
        )
    skipped = msg("You left out the domains before any assignment, so they were not checked.")
    return sentences(told, skipped if asks_for_start(table.search) and answer[0].number else None)


class Checker:
    """Checks answers about one search."""

    def __init__(self, table: DomainTable) -> None:
        self.table, self._alternatives = table, Alternatives(table)
        self.reader = Reader(table.search.network, table.assigns)

    def check(self, answer: Sequence[GivenRow]) -> Check:
        table, numbers = self.table, [row.number for row in answer]
        if not (first := first_difference(table, answer)):
            step = table.rows[numbers[-1]].step
            if numbers[-1] == len(table.rows) - 1:
                return Check(True, _praise(table, answer), step, numbers)
            more = msg("**Right so far**, but the search goes on to row {n}.", n=numbers[-1] + 1)
            return Check(False, more, step, numbers)
        variable = None if first.column == LABEL else self.reader.names[first.column]
        where = place_of(first.row if table.assigns else None, variable or "")
        return Check(
            False,
            msg("**{where}** has your first mistake. {why}", where=where, why=first.why),
            first.step,
            [number for number in numbers if number < first.row],
            first,
            variable,
            self._alternatives.matching(answer, first.row),
        )


def check_table(search: ConstraintSearch, text: str, rows: int = ROWS.default) -> Check:
    """The answer needs the first `rows` assignments. Any more that it has are checked too."""
    refuse_unless_by_hand(search)
    answer = Reader(search.network, assigns(search)).read(text)
    return Checker(work_out(search, max(rows, answer[-1].number))).check(answer)
