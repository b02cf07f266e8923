"""The table of domains that exams ask for: a row for each assignment, a column a variable."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.algorithms.backtracking import Backtracking
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.domains import Domain
from solver.constraints.log import Event
from solver.constraints.rules import Inference
from solver.constraints.run import ConstraintRun
from solver.constraints.step import Step
from solver.errors import InputError
from solver.options import Whole
from solver.recording import Limit
from solver.running.budget import Budget
from solver.text.messages import msg

MAX_ROWS = 30
MAX_COLUMNS = 32
QUICK_COMBINATIONS = 5000
ROWS = Whole(
    "rows",
    msg("Rows"),
    msg("The table ends after this many assignments, even if the search is longer."),
    12,
    low=1,
    high=MAX_ROWS,
)


class Row(NamedTuple):
    step: int
    assigned: tuple[int, int] | None
    """A variable and its value. The start has none."""
    domains: Sequence[Domain]
    least: Sequence[Domain]
    most: Sequence[Domain]
    """Inference may stop at the first empty domain, so the others then depend on the order of its
    work. They lie between `least` and `most`."""


@dataclass(frozen=True)
class DomainTable:
    run: ConstraintRun
    rows: Sequence[Row]
    """Row 0 has the domains before any assignment. It is the only row of AC-3."""
    is_whole: bool
    """Whether the search makes no further assignment."""

    @property
    def search(self) -> ConstraintSearch:
        return self.run.search

    @property
    def nbytes(self) -> int:
        return self.run.nbytes

    @property
    def assigns(self) -> bool:
        return assigns(self.search)

    @property
    def solution(self) -> list[str]:
        """The assignments of the first solution, if the table reaches one."""
        found = next(self.run.solutions(), {}) if self.assigns else {}
        is_reached = found and self.run.trace.solved_at[0] <= self.rows[-1].step
        return [f"{name}={value}" for name, value in found.items() if is_reached]

    def goes_back_at(self, number: int) -> bool:
        """Whether the assignment of the row above has been undone."""
        parent = self.run.trace.record(self.rows[number].step).parent
        return number > 1 and parent != self.rows[number - 1].step


def assigns(search: ConstraintSearch) -> bool:
    return isinstance(search, Backtracking)


def keeps_arcs_consistent(search: ConstraintSearch) -> bool:
    return isinstance(search, ArcConsistency) or search.rules.inference is Inference.MAC


def asks_for_start(search: ConstraintSearch) -> bool:
    """Whether row 0 takes some work, and is not just a copy of the problem."""
    return bool(search.network.unary_arcs) or keeps_arcs_consistent(search)


def is_quick(search: ConstraintSearch) -> bool:
    """Whether its table takes only a moment under any rules."""
    return sum(arc.combinations for arc in search.network.arcs) <= QUICK_COMBINATIONS


def read_rows(text: str) -> int:
    return int(ROWS.parse(text) if text.strip() else ROWS.default)


def refuse_unless_by_hand(search: ConstraintSearch) -> None:
    if not isinstance(search, Backtracking | ArcConsistency):
        why = msg(
            "Min-conflicts moves at random and narrows no domains, so it has no table to work out. "
            "Choose backtracking or AC-3."
        )
        raise InputError("algorithm", why)
    if len(search.network.variables) > MAX_COLUMNS:
        why = msg("A table of domains may have up to {most} variables.", most=MAX_COLUMNS)
        raise InputError("problem", why)


def _stopped(limit: Limit) -> InputError:
    option = "max_steps" if limit is Limit.STEPS else "max_seconds"
    return InputError(option, msg("The search stops before it has an answer. Raise the limit."))


def revised_to_the_end(step: Step) -> list[Domain]:
    """What arc consistency would leave if it did not stop at an empty domain."""
    network, domains = step.network, step.domains.copy()
    changed = set(range(len(domains)))
    budget = Budget(0, step.search.rules.max_seconds, None)
    with budget.spending():
        while changed:
            for arc in network.arcs_to[changed.pop()]:
                budget.check_time()
                if step.assignment[arc.variable] is None and (lost := arc.unsupported(domains)):
                    domains[arc.variable] -= lost
                    changed.add(arc.variable)
    if budget.stopped_by:
        raise _stopped(budget.stopped_by)
    return domains


def _row(step: Step) -> Row:
    assigned = (step.variable, step.value) if step.path else None
    least = most = step.domains
    if not all(step.domains):
        least = revised_to_the_end(step) if keeps_arcs_consistent(step.search) else least
        most = step.network.full_domains()
        if assigned:
            most = step.before.domains.copy()
            most[step.variable] = step.domains[step.variable]
    return Row(step.number, assigned, step.domains, least, most)


def work_out(search: ConstraintSearch, rows: int = ROWS.default) -> DomainTable:
    """The table of the first assignments. The search goes no further than they need."""
    refuse_unless_by_hand(search)
    if isinstance(search, Backtracking):
        # Two steps may come first, and each assignment is undone by at most one more.
        enough = min(search.rules.max_steps, 2 * rows + 4)
        search = search.under(max_steps=enough)
    run = ConstraintRun.of(search)
    trace, made = run.trace, run.trace.assigned_at
    if trace.stopped_by and len(made) < rows:
        raise _stopped(trace.stopped_by)
    start = max(trace.steps_with(Event.START, Event.RESTRICT, Event.PROPAGATE, Event.REVISE))
    worked = [_row(run.step(step)) for step in (start, *made[:rows])]
    return DomainTable(run, worked, is_whole=not trace.stopped_by and len(made) <= rows)
