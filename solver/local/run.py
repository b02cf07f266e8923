"""A local search with its trace and its verdict, and its result as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from solver.family import BaseRun
from solver.local.algorithms.base import Event, LocalSearch
from solver.local.problem import LocalProblem, as_json
from solver.local.traces import BYTES_A_STEP, Outcome, Trials, Walk
from solver.local.verdict import Verdict, interval, judge_trials, judge_walk
from solver.progress import Watcher


@dataclass(frozen=True, eq=False)
class LocalRun(BaseRun):
    search: LocalSearch
    trace: Walk | Trials
    verdict: Verdict

    @classmethod
    def of(cls, search: LocalSearch, progress: Watcher | None = None) -> Self:
        if search.rules.trials:
            trials = Trials(search, search.rules.trials, progress)
            return cls(search, trials, judge_trials(trials))
        walk = Walk(search, progress)
        return cls(search, walk, judge_walk(search, walk))

    @property
    def problem(self) -> LocalProblem[Any]:
        return self.search.problem

    @property
    def succeeded(self) -> bool:
        return self.verdict.outcome in (Outcome.FOUND, Outcome.SAMPLED)

    @property
    def nbytes(self) -> int:
        return 10_000 + BYTES_A_STEP * self.trace.steps

    def choices(self) -> Iterator[str]:
        if isinstance(self.trace, Trials):
            return (trial.outcome for trial in self.trace.taken[1:])
        return (str(step.state) for step in self.trace.taken[1:])

    def result(self) -> dict[str, Any]:
        trace = self.trace
        return {
            "algorithm": self.search.name,
            "outcome": self.verdict.outcome.value,
            **(_rates(trace) if isinstance(trace, Trials) else self._walk(trace)),
            "reason": str(self.verdict.reason),
            "steps": trace.steps,
            "seconds": round(trace.seconds, 6),
        }

    def _walk(self, walk: Walk) -> dict[str, Any]:
        spell, best = self.problem.spell, walk.taken[walk.best_at[-1]]
        return {
            "start_value": as_json(walk.taken[0].value),
            "value": as_json(walk.taken[-1].value),
            "path": [spell(step.state) for step in walk.taken if step.event is not Event.REFUSED],
            "best": spell(best.state),
            "best_value": as_json(best.value),
            "restarts": len(walk.restarts_at),
        }

    def steps(self) -> Iterator[dict[str, Any]]:
        if isinstance(self.trace, Trials):
            yield {"step": 0, "event": Event.START.value}
            for number, (seed, outcome, steps, successes, *_) in enumerate(self.trace.taken[1:], 1):
                told = {"seed": seed, "outcome": outcome.value, "steps": steps}
                yield {"step": number, "event": "trial", **told, "successes": successes}
            return
        for number, step in enumerate(self.trace.taken):
            told = {"state": self.problem.spell(step.state), "value": as_json(step.value)}
            if step.tried and step.temperature and step.chance is not None:
                told["tried_value"] = as_json(step.tried.value)
                # Rounding hides any difference between systems in the last bit of exp.
                told |= {"temperature": step.temperature, "chance": round(step.chance, 9)}
            yield {"step": number, "event": step.event.value, **told}


def _rates(trials: Trials) -> dict[str, Any]:
    last, count = trials.taken[-1], trials.steps
    failures = count - last.successes
    return {
        "trials": count,
        "successes": last.successes,
        "success_rate": last.successes / count if count else None,
        "interval": [round(end, 6) for end in interval(last.successes, count)] if count else None,
        "mean_steps_to_succeed": last.steps_to_succeed / last.successes if last.successes else None,
        "mean_steps_to_fail": last.steps_to_fail / failures if failures else None,
    }
