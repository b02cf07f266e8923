"""Short summaries of runs, and how they compare in a table of algorithms."""

from dataclasses import dataclass

from solver.algorithms import Algorithm
from solver.recording.trace import Limit
from solver.run import Run
from solver.text.messages import Message, counted, msg

NOTABLY_LESS = 0.98
STOPPED: dict[Limit | None, Message] = {
    Limit.STEPS: msg("stopped at the step limit"),
    Limit.SECONDS: msg("stopped at the time limit"),
    Limit.MEMORY: msg("stopped at the memory limit"),
}


@dataclass(frozen=True)
class Summary:
    """A run without its trace, so that nine long ones fit in the cache together."""

    cost: int | None
    best_cost: int | None
    verdict: Message
    reason: Message
    expanded: int
    max_frontier: int
    seconds: float

    @classmethod
    def of(cls, run: Run) -> "Summary":
        verdict, headline = run.verdict, run.verdict.headline
        if run.search.rules.solutions:
            headline = counted("{n:,} solution", "{n:,} solutions", len(run.trace.solutions))
        elif verdict.path and run.problem.solutions_cost_alike:
            headline = msg("solved")
        return cls(
            verdict.path.cost if verdict.path else None,
            verdict.best.cost if verdict.best else None,
            STOPPED.get(run.trace.stopped_by, headline),
            verdict.reason,
            run.expanded,
            run.max_frontier,
            run.trace.seconds,
        )


def summarise(search: Algorithm) -> Summary:
    return Summary.of(Run.of(search))


@dataclass
class Row:
    algorithm: type[Algorithm]
    summary: Summary | None = None
    refusal: Message | None = None
    standing: str = ""
    remark: Message | None = None


def judge_rows(rows: list[Row]) -> Row | None:
    """Say how each answer compares with a cheapest one. Gives the row that sets the standard."""
    found = [(row, row.summary) for row in rows if row.summary and row.summary.cost is not None]
    cheapest = [(row, summary) for row, summary in found if summary.cost == summary.best_cost]
    if not cheapest:
        return None
    standard, usual = min(cheapest, key=lambda pair: pair[0].algorithm.name != "ucs")
    for row, summary in found:
        less = summary.expanded < usual.expanded * NOTABLY_LESS
        if row is standard:
            row.standing, row.remark = "standard", msg("the standard")
        elif summary.cost != usual.cost:
            row.standing = "worse"
            row.remark = msg("less work, worse answer") if less else msg("no saving, worse answer")
        elif less:
            row.standing, row.remark = "better", msg("less work, same answer")
        else:
            row.standing, row.remark = "standard", msg("no saving, same answer")
    return standard
