"""Short summaries of runs, and how they compare in a table of algorithms."""

from dataclasses import dataclass
from typing import NamedTuple

from solver import Run
from solver.algorithms import Algorithm
from solver.recording import Limit
from solver.text.messages import Message, counted, msg

NOTABLY_LESS = 0.98
STOPPED: dict[Limit | None, Message] = {
    Limit.STEPS: msg("stopped at the step limit"),
    Limit.SECONDS: msg("stopped at the time limit"),
    Limit.MEMORY: msg("stopped at the memory limit"),
}


class Summary(NamedTuple):
    """A run without its trace, so that many long ones fit in the cache together."""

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
    less_work: bool = False


def judge_rows(rows: list[Row]) -> Row | None:
    """Compare each answer with a cheapest one, and return the row that they are compared with."""
    found = [(row, row.summary) for row in rows if row.summary and row.summary.cost is not None]
    cheapest = [(row, summary) for row, summary in found if summary.cost == summary.best_cost]
    if not cheapest:
        return None
    standard, usual = min(cheapest, key=lambda pair: pair[0].algorithm.name != "ucs")
    for row, summary in found:
        row.less_work = summary.expanded < usual.expanded * NOTABLY_LESS
        with_same_cost = "better" if row.less_work else "standard"
        row.standing = with_same_cost if summary.cost == usual.cost else "worse"
    return standard
