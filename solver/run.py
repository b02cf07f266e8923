"""A finished search, and its result as plain data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from solver.algorithms import Algorithm
from solver.analysis.verdict import Verdict, judge
from solver.errors import InputError
from solver.path_search import Searchable, prepare
from solver.problem import Problem, finite
from solver.recording.driver import Recording, record_search
from solver.recording.events import DISCARDS
from solver.recording.path import Path
from solver.recording.trace import Trace
from solver.text.messages import Message, msg, sentences

MAX_MEGABYTES = 60
"""Of names in one result. A short record can spell out to gigabytes, since its paths overlap."""


class _Allowance:
    def __init__(self) -> None:
        self._left = MAX_MEGABYTES * 10**6

    def listed(self, names: Iterable[str], option: str) -> list[str]:
        """`option` is the one to lower if there are too many."""
        kept = []
        for name in names:
            # JSON adds quotes and a comma, and writes other scripts as escapes.
            self._left -= 4 + len(name) * (1 if name.isascii() else 6)
            if self._left < 0:
                why = msg("The result would pass {megabytes} MB. Give a lower {option}.")
                raise InputError(option, why.using(megabytes=MAX_MEGABYTES, option=option))
            kept.append(name)
        return kept


@dataclass(frozen=True, eq=False)
class Run:
    search: Algorithm
    recording: Recording
    verdict: Verdict

    @classmethod
    def of(cls, search: Algorithm) -> "Run":
        recording = record_search(search)
        return cls(search, recording, judge(search, recording))

    @property
    def problem(self) -> Problem[Any]:
        return self.search.problem

    @property
    def trace(self) -> Trace:
        return self.recording.trace

    @property
    def expanded(self) -> int:
        if overview := self.recording.overview:
            return sum(each.expanded for each in overview.rounds)
        return int(self.trace.expanded_by[-1])

    @property
    def generated(self) -> int:
        if overview := self.recording.overview:
            return sum(each.generated for each in overview.rounds)
        return int(self.trace.generated_by[-1])

    @property
    def max_frontier(self) -> int:
        if overview := self.recording.overview:
            return max(each.max_frontier for each in overview.rounds)
        return int(self.trace.frontier_size.max())

    @property
    def abridgement(self) -> Message | None:
        """Says that only the first steps were recorded, if that is so."""
        if not self.recording.overview:
            return None
        return msg(
            "Too long to record: the first {kept:,} of {steps:,} steps are kept, "
            "with a summary of each round.",
            kept=self.trace.steps,
            steps=self.recording.steps,
        )

    @property
    def warnings(self) -> list[Message]:
        two_way = self.verdict.two_way
        how = two_way and sentences(two_way, msg("To search them, set directed=off."))
        return [*filter(None, [how]), *self.problem.warnings, *filter(None, [self.abridgement])]

    def order(self) -> list[str]:
        """The states expanded, by name."""
        return list(self._expanded_names())

    def _expanded_names(self) -> Iterator[str]:
        trace, name = self.trace, self.problem.name
        return (name(trace.states[node]) for node in trace.taken[trace.expansions].data)

    def result(self) -> dict[str, Any]:
        """The result, as `searchscope solve --json` prints it."""
        problem, trace, verdict = self.problem, self.trace, self.verdict
        path, best, overview = verdict.path, verdict.best, self.recording.overview
        rounds = overview.rounds if overview else trace.rounds
        listed = _Allowance().listed
        result = {
            "algorithm": self.search.name,
            "outcome": verdict.outcome,
            "optimal": verdict.optimal,
            "guaranteed": verdict.guaranteed,
            "reason": str(verdict.reason),
            "warnings": [str(warning) for warning in self.warnings],
            "cost": problem.amount(path.cost) if path else None,
            "best_cost": problem.amount(best.cost) if best else None,
            "path": listed(path.names(problem), "max_depth") if path else [],
            "actions": listed(path.actions(problem), "max_depth") if path else [],
            "order": listed(self._expanded_names(), "max_steps"),
            "steps": self.recording.steps,
            "expanded": self.expanded,
            "generated": self.generated,
            "max_frontier": self.max_frontier,
            "seconds": round(self.recording.seconds, 6),
            "bounds": [finite(self.search.bound_amount(each.bound)) for each in rounds],
        }
        if overview:
            result["recorded_steps"] = trace.steps
            result["rounds"] = [asdict(each) for each in overview.rounds]
        if self.search.rules.solutions is not None:
            paths = (Path.of(trace, solution) for solution in trace.solutions)
            result["solutions"] = [listed(each.names(problem), "solutions") for each in paths]
            result["complete"] = verdict.complete
        return result

    def steps(self, name: Callable[[Any], str] | None = None) -> Iterator[dict[str, Any]]:
        """Each step from step 0, as `searchscope steps` prints it."""
        problem, trace, name = self.problem, self.trace, name or self.problem.name
        for step, node in enumerate(trace.taken.tolist()):
            event = trace.event(step)
            last_kept = step == trace.steps and self.abridgement
            yield {
                "step": step,
                "event": "discard" if event in DISCARDS else event.name.lower(),
                "state": name(trace.states[node]),
                "g": problem.amount(trace.g[node]),
                "h": finite(problem.amount(trace.h[node])),
                "added": [
                    name(trace.states[new])
                    for new in trace.new_nodes(step)
                    if trace.taken_at[new] > step
                ],
                "frontier_size": int(trace.frontier_size[step]),
                **({"warning": str(last_kept)} if last_kept else {}),
            }


def solve(problem: Searchable, /, **options: object) -> Run:
    """Search a problem, a built-in kind of problem by name, or a networkx graph.

    >>> result = solve("graph", example="romania", algorithm="astar").result()
    >>> result["cost"], result["optimal"]
    (418, 'proven')
    """
    return Run.of(prepare(problem, options))
