"""The work that backtracking does on one problem, under each inference and each order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple, Self

from solver.constraints.algorithms.backtracking import Backtracking
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.rules import INFERENCE, VALUES, VARIABLES, Rules
from solver.constraints.run import ConstraintRun
from solver.constraints.verdict import Outcome
from solver.errors import InputError
from solver.options import Whole
from solver.recording import Limit
from solver.text.messages import Message, counted, msg

SWITCHES = (INFERENCE, VARIABLES, VALUES)
COMBINATIONS: list[dict[str, Any]] = [
    {switch.name: value for switch, value in zip(SWITCHES, values, strict=True)}
    for values in product(*(switch.choices for switch in SWITCHES))
]
COUNTS = {
    "assignments": msg("Assignments"),
    "dead_ends": msg("Dead ends"),
    "removed": msg("Values removed"),
    "revisions": msg("Arcs revised"),
}
STEPS_EACH = Whole(
    "steps_each",
    msg("Steps for each run"),
    msg("Each run in the table stops after this many steps."),
    5000,
    low=1,
    high=Rules.max_steps,
)
CAVEAT = msg(
    "Fewer assignments need not mean less time. Inference has a cost of its own, which the last "
    "two counts show in part. No count shows the cost of choosing variables and values."
)
_STOPPED = {
    Limit.STEPS: msg("stopped at the step limit"),
    Limit.SECONDS: msg("stopped at the time limit"),
    Limit.MEMORY: msg("stopped at the memory limit"),
}
_FIELDS = ("outcome", "stopped_by", "solution_count", "steps", *COUNTS, "reason")


class Work(NamedTuple):
    """What the table keeps of a run."""

    outcome: Outcome
    reason: Message
    stopped_by: Limit | None
    solution_count: int
    steps: int
    counts: Mapping[str, int]

    @classmethod
    def of(cls, run: ConstraintRun) -> Self:
        trace, (outcome, reason, _) = run.trace, run.verdict
        return cls(outcome, reason, trace.stopped_by, len(trace.solved_at), trace.steps, run.work())

    @property
    def verdict(self) -> Message:
        if self.stopped_by:
            return _STOPPED[self.stopped_by]
        if self.outcome is Outcome.UNSATISFIABLE:
            return msg("proved impossible")
        if self.solution_count == 1:
            return msg("solved")
        return counted("{n:,} solution", "{n:,} solutions", self.solution_count)

    def show(self, name: str) -> Message | str:
        """A run that was stopped had more to do."""
        count = f"{self.counts[name]:,}"
        return msg("at least {count}", count=count) if self.stopped_by else count


class Row(NamedTuple):
    settings: Mapping[str, str]
    work: Work | None = None
    refusal: Message | None = None
    """With neither work nor a refusal, the search is still going on."""

    @property
    def titles(self) -> list[Message | str]:
        return [switch.choices[self.settings[switch.name]] for switch in SWITCHES]

    def result(self) -> dict[str, Any]:
        told = {**self.settings, **dict.fromkeys(_FIELDS)}
        if not (work := self.work):
            return told | {"outcome": "refused", "reason": str(self.refusal)}
        found = {name: getattr(work, name) for name in _FIELDS if name not in COUNTS}
        return told | found | dict(work.counts) | {"reason": str(work.reason)}


class WorkTable(NamedTuple):
    rows: Sequence[Row]
    max_steps: int

    @property
    def limit(self) -> Message:
        return counted(
            "Each run stops after {n:,} step.", "Each run stops after {n:,} steps.", self.max_steps
        )

    @property
    def is_cut_short(self) -> bool:
        return any(row.work and row.work.stopped_by is Limit.STEPS for row in self.rows)

    @property
    def is_too_easy(self) -> bool:
        """Whether no setting has a dead end, and so none can save an assignment."""
        works = [row.work for row in self.rows]
        return all(w and w.solution_count and not w.counts["dead_ends"] for w in works)

    def share(self, work: Work, name: str) -> float:
        """One of its counts, over the largest in that column."""
        most = max(row.work.counts[name] for row in self.rows if row.work)
        return work.counts[name] / (most or 1)

    def result(self) -> dict[str, Any]:
        return {"max_steps": self.max_steps, "rows": [row.result() for row in self.rows]}

    def cells(self) -> list[list[object]]:
        """For a spreadsheet."""
        results = [row.result() for row in self.rows]
        return [list(results[0]), *(list(result.values()) for result in results)]


def measure(search: ConstraintSearch) -> Work:
    return Work.of(ConstraintRun.of(search))


def tabulate(
    search: ConstraintSearch,
    steps_each: int,
    work_of: Callable[[ConstraintSearch], Work | None] = measure,
) -> WorkTable:
    """Every combination on the search's problem, within its limits. `work_of` does each run."""
    max_steps, rows = min(steps_each, search.rules.max_steps), []
    for settings in COMBINATIONS:
        rules = replace(search.rules, max_steps=max_steps, **settings)
        try:
            rows.append(Row(settings, work_of(Backtracking(search.problem, rules))))
        except InputError as error:
            rows.append(Row(settings, refusal=error.message))
    return WorkTable(rows, max_steps)
