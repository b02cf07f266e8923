"""Tries a student's search on every graph, and reports the simplest failure."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from solver.own_search.faults import Kind
from solver.own_search.guard import Allowance, Limit, Listener
from solver.own_search.loading import Code, Function, loaded
from solver.own_search.observation import Observation, observe
from solver.own_search.testing import mistakes
from solver.own_search.testing.graphs import Case, consistent_cases, inconsistent_cases
from solver.own_search.testing.judging import Judge, NoReference, Trial
from solver.own_search.testing.report import Failure, Report
from solver.own_search.testing.shrinking import shrink, size
from solver.text.messages import Message, counted, msg

MAX_SECONDS, MAX_SHRINKING_SECONDS = 20, 4
MAX_SMALL = 7
"""A right tree search may take very long on more nodes than this, so it is not called endless."""
MAX_REQUESTS, MAX_REQUESTS_IN_ROUNDS = 3_000, 30_000
QUICK = Allowance(requests=300, lines=20_000)
"""For the many tries of shrinking. What is left is then tried with the full allowance."""
SHRUNK = 12
"""How many failures are shrunk. One alone may end at a graph that is not the smallest."""

_FORGETS_NOTHING = msg(
    "Your function keeps something from one call to the next, perhaps in a global variable or a "
    "default argument."
)
_REPEATS = msg(
    "It asked about some states more than once, which an autograder that counts expansions may "
    "not allow."
)
_ONLY_CONSISTENT = msg(
    "Note: your code needs consistent estimates. With the admissible but inconsistent ones of "
    "this graph, it fails. {why}"
)


class _KeepsState(Exception):
    """The code fails only because of what earlier calls left behind."""


class _Tester:
    def __init__(self, code: Code, judge: Judge, reloads: bool = False) -> None:
        self.code, self.judge, self.reloads = code, judge, reloads
        self.trials: list[Trial] = []
        self.too_large, self.is_cut_short = 0, False
        self.deadline = perf_counter() + MAX_SECONDS
        self.plain_cost = int(judge.if_worse != Kind.NOT_CHEAPEST)
        self.patient = Allowance(
            MAX_REQUESTS_IN_ROUNDS if judge.searcher.in_rounds else MAX_REQUESTS
        )

    def attempt(self, case: Case, allowance: Allowance) -> Trial | None:
        """None if the graph cannot be judged."""
        try:
            expected = self.judge.reference_order(case)
        except NoReference:
            return None
        if self.reloads:
            self.code.load()
        if listener := self.code.guard.listener:
            listener({"graph": (case.typed(), len(case.nodes)), "tried": len(self.trials) + 1})
        is_large = len(case.nodes) > MAX_SMALL
        if is_large:
            allowance = allowance._replace(requests=min(allowance.requests, MAX_REQUESTS))
        seen = observe(self.code, case, self.judge.searcher.informed, allowance)
        if is_large and seen.fault and seen.fault.limit in (Limit.REQUESTS, Limit.SECONDS):
            return None
        return self.judge.judge(case, seen, expected)

    def simplest(self, failures: list[Trial]) -> Trial | None:
        """None if code that seemed endless turns out to be only slow."""
        first, deadline = failures[0], perf_counter() + MAX_SHRINKING_SECONDS
        assert first.fault
        kind, allowance = first.fault.kind, _allowance_like(first.seen)

        def fails(case: Case, allowance: Allowance = allowance) -> Trial | None:
            trial = self.attempt(case, allowance)
            return trial if trial and trial.fault and trial.fault.kind == kind else None

        shrunk = [shrink(each, fails, self.plain_cost, deadline) for each in failures]
        best = min(shrunk, key=lambda trial: size(trial.case, self.plain_cost))
        if kind == Kind.ENDLESS and best is not first:
            return fails(best.case, self.patient)
        return best

    def run(self, cases: Iterable[Case], gather: int = SHRUNK) -> Trial | None:
        """A wrong answer says more than a wrong order, so the search for one goes on."""
        failures: dict[Kind, list[Trial]] = {}
        for case in cases:
            if perf_counter() > self.deadline:
                self.is_cut_short = True
                break
            has_answered_rightly = failures.keys() <= {Kind.ORDER}
            trial = self.attempt(case, self.patient if has_answered_rightly else QUICK)
            if trial and trial.fault and _is_costly(trial):
                if has_answered_rightly and (worst := self.simplest([trial])):
                    self.trials.append(trial)
                    return worst
                trial = None
            if trial is None:
                self.too_large += 1
                continue
            self.trials.append(trial)
            if trial.fault:
                failures.setdefault(trial.fault.kind, []).append(trial)
                if gather == 1:
                    break
        kinds = sorted(failures, key=lambda kind: kind == Kind.ORDER)
        return self.simplest(failures[kinds[0]][:gather]) if kinds else None

    def explain(self, failed: Trial) -> Failure:
        assert failed.fault
        case, fault = failed.case, failed.fault
        resembles = mistakes.resembled(failed, self.judge, self.trials)
        diagnosis = mistakes.describe(resembles)
        if fault.kind == Kind.ORDER and self.judge.rules and not resembles:
            diagnosis = mistakes.other_rules(self.judge, [failed, *self.trials])
        if not self.reloads and not _is_costly(failed) and self._depends_on_history(failed):
            if self.code.from_a_file:
                raise _KeepsState
            resembles, diagnosis = [], _FORGETS_NOTHING
        is_worse = fault.kind in (Kind.MISSED, Kind.NOT_CHEAPEST, Kind.NOT_SHORTEST)
        best = self.judge.best_path(case) if is_worse else None
        found = Failure(case.typed(), len(case.nodes), fault, failed.seen, resembles, diagnosis)
        return replace(found, request=failed.request, best=best, scale=case.scale)

    def _depends_on_history(self, failed: Trial) -> bool:
        first = self.trials[0]
        if self.code.from_a_file:
            self.code.load()
            first = failed
        again = self.attempt(first.case, self.patient)
        return bool(again and bool(again.fault) != bool(first.fault))

    def notes(self) -> list[Message]:
        too_large = counted(
            "{n:,} more graph was not judged, because the search took too long on it. A search "
            "that remembers only its own path does so on large graphs.",
            "{n:,} more graphs were not judged, because the search took too long on them. A search "
            "that remembers only its own path does so on large graphs.",
            self.too_large,
        )
        out_of_time = msg("The rest were left out, because {n} seconds had passed.", n=MAX_SECONDS)
        reloaded = msg("{note} So we ran your file afresh for each graph.", note=_FORGETS_NOTHING)
        orders = (each.seen.order for each in self.trials if each.case.is_consistent)
        repeats = not all(map(mistakes.expands_each_once, orders))
        notes = (
            (too_large, self.too_large),
            (out_of_time, self.is_cut_short),
            (reloaded, self.reloads),
            (_REPEATS, repeats and not (self.judge.rules or self.judge.searcher.in_rounds)),
        )
        return [note for note, applies in notes if applies]

    def report(self, estimates: str) -> Report:
        informed = self.judge.searcher.informed
        failed = self.run(consistent_cases())
        if informed and not failed and estimates == "admissible":
            failed = self.run(inconsistent_cases())
        judged = self.trials[:]
        report = Report(len(judged), max((len(each.case.nodes) for each in judged), default=0))
        if failed:
            output = self.code.printed_on_load + failed.seen.output
            return replace(report, failure=self.explain(failed), output=output)
        sample = next((each.seen for each in judged if len(each.seen.order) > 1), Observation())
        report = replace(
            report, notes=self.notes(), output=self.code.printed_on_load + sample.output
        )
        may_be_fragile = informed and self.judge.if_worse and estimates == "consistent"
        if may_be_fragile and (failed := self.run(inconsistent_cases(), gather=1)):
            failure = self.explain(failed)
            notes = [*report.notes, _ONLY_CONSISTENT.using(why=failure.reason)]
            output = self.code.printed_on_load + failed.seen.output
            return replace(report, notes=notes, inconsistent=failure, output=output)
        return report


def _is_costly(trial: Trial) -> bool:
    """Whether each call that fails like this one takes long."""
    return bool(trial.fault and (trial.fault.limit or trial.fault.kind == Kind.ENDLESS))


def _allowance_like(seen: Observation) -> Allowance:
    """Enough for slow code to fail again in the same way."""
    if seen.fault and seen.fault.limit:
        return QUICK
    return Allowance(QUICK.requests + 2 * len(seen.order), QUICK.lines + 2 * seen.most_lines)


def try_graphs(
    code: str | Function, judge: Judge, estimates: str, listener: Listener | None = None
) -> Report:
    with loaded(code, listener) as student:
        with suppress(_KeepsState):
            return _Tester(student, judge).report(estimates)
        return _Tester(student, judge, reloads=True).report(estimates)
