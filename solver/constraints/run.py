"""A constraint search with its trace and its verdict, and its result as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.domains import size
from solver.constraints.expressions import Value
from solver.constraints.log import NONE, Event, Log, Record, Trace
from solver.constraints.problem import ConstraintProblem
from solver.constraints.step import Step
from solver.constraints.verdict import Outcome, Verdict, judge
from solver.family import BaseRun
from solver.progress import Watcher
from solver.running.budget import Budget

MAX_SOLUTIONS_IN_RESULT = 1000


@dataclass(frozen=True, eq=False)
class ConstraintRun(BaseRun):
    search: ConstraintSearch
    trace: Trace
    verdict: Verdict

    @classmethod
    def of(cls, search: ConstraintSearch, progress: Watcher | None = None) -> Self:
        budget = Budget(search.rules.max_steps, search.rules.max_seconds, progress)
        log = Log(budget)
        with budget.spending():
            search.run(log)
        trace = log.finish()
        return cls(search, trace, judge(Step(search, trace, trace.steps)))

    @property
    def problem(self) -> ConstraintProblem:
        return self.search.problem

    @property
    def succeeded(self) -> bool:
        return self.verdict.outcome in (Outcome.FOUND, Outcome.CONSISTENT)

    @property
    def nbytes(self) -> int:
        return 10_000 + self.trace.nbytes + self.problem.nbytes

    def step(self, number: int, revised: int | None = None) -> Step:
        return Step(self.search, self.trace, number, revised)

    def solutions(self) -> Iterator[dict[str, Value]]:
        """Each solution that was found, in order."""
        variables = self.search.network.variables
        for number in self.trace.solved_at:
            chosen = self.trace.assignment(number)
            yield {each.name: each.values[chosen[place]] for place, each in enumerate(variables)}

    def work(self) -> dict[str, int]:
        """The counts by which searches are compared."""
        trace, last = self.trace, self.trace.record(self.trace.steps)
        return {
            "assignments": len(trace.assigned_at),
            "dead_ends": len(trace.dead_ends_at),
            "removed": sum(map(size, islice(trace.removals, 1, 2 * last.removals.stop, 2))),
            "revisions": last.revisions.stop,
        }

    def order(self) -> list[str]:
        """Every assignment that was made."""
        spell, trace = self.search.network.spell, self.trace
        first = [
            spell(variable, value or 0) for variable, value in enumerate(trace.first_assignment)
        ]
        return first + [spell(r.variable, r.value) for r in map(trace.record, trace.assigned_at)]

    def choices(self) -> Iterator[str]:
        return (str(self._subject(record)) for record in self.trace.all_records())

    def result(self) -> dict[str, Any]:
        solutions = list(islice(self.solutions(), MAX_SOLUTIONS_IN_RESULT))
        result: dict[str, Any] = {
            "algorithm": self.search.name,
            "outcome": self.verdict.outcome.value,
            "assignment": next(iter(solutions), None),
            "solution_count": len(self.trace.solved_at),
            "exhaustive": self.verdict.exhaustive,
            "solutions": solutions,
            "reason": str(self.verdict.reason),
            "order": self.order(),
            "steps": self.trace.steps,
            **self.work(),
            "seconds": round(self.trace.seconds, 6),
        }
        if isinstance(self.search, ArcConsistency):
            pairs = zip(
                self.search.network.variables, self.step(self.trace.steps).domains, strict=True
            )
            result["domains"] = {
                variable.name: variable.spell(domain) for variable, domain in pairs
            }
        elif self.trace.conflicts:
            result["conflicts"] = self.trace.conflicts[-1]
        return result

    def _subject(self, record: Record) -> dict[str, Any]:
        """The variable, the value or the arc that a step is about."""
        network, trace = self.search.network, self.trace
        if record.value != NONE:
            value = network.value(record.variable, record.value)
            return {"variable": network.name(record.variable), "value": value}
        if record.variable != NONE:
            return {"variable": network.name(record.variable)}
        if record.revisions and isinstance(self.search, ArcConsistency):
            arc = network.arcs[trace.arc_revised(record.revisions[0])]
            return {
                "variable": network.name(arc.variable),
                "against": [*map(network.name, arc.others)],
            }
        return {}

    def steps(self) -> Iterator[dict[str, Any]]:
        network, conflicts = self.search.network, self.trace.conflicts
        for number in range(self.trace.steps + 1):
            record = self.trace.record(number)
            told = {"step": number, "event": str(record.event), **self._subject(record)}
            if conflicts:
                told["conflicts"] = conflicts[number]
            elif record.removals or record.event is Event.DEAD_END:
                step = self.step(number)
                told["removed"] = [
                    {
                        "variable": network.name(cause.variable),
                        "values": network.variables[cause.variable].spell(cause.values),
                        "constraint": cause.constraint,
                    }
                    for removal in step.removals
                    for cause in step.causes(removal)
                ]
                told["empty"] = [*map(network.name, step.emptied)]
            yield told
