"""What the page My code says about one press of Run or Test."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product, takewhile
from typing import Literal

from searchscope.teaching.replay import Replay
from solver import Run, solve
from solver.algorithms import SuccessorOrder, Ties
from solver.own_search.guard import Place
from solver.own_search.testing.judging import IF_WORSE, Judge
from solver.own_search.testing.report import Failure, Report
from solver.own_search.watching import Watched
from solver.problem import Path
from solver.text.messages import Message, msg

MAX_MATCHES = 2

Mark = Literal["right", "tie", "wrong"]


@dataclass(frozen=True)
class Finding:
    mark: Mark
    reason: Message
    notes: Sequence[Message] = ()
    output: str = ""
    replay: Replay | None = None
    place: Place | None = None
    """The line to look at, if there is no replay."""
    advice: Message | None = None
    matches: Sequence[Mapping[str, str]] = ()
    """Changes of rule under which the order would be right."""


def of_a_run(watched: Watched, reference: Run) -> Finding:
    check, seen, right = watched.check, watched.seen, reference.verdict.path
    is_worse, difference = watched.is_worse, None
    if watched.blames_the_order:
        difference = len(seen.order) + 1 if watched.departure is None else watched.departure + 1
    replay = Replay(reference, seen, difference, right if is_worse else None)
    mark: Mark = "right" if watched.correct and not is_worse else "wrong"
    # Where any path will do, another tie-break may well find a dearer one.
    if watched.is_allowed and not (is_worse and IF_WORSE.get(reference.search.name)):
        mark = "tie"
    matches = check.matches[:MAX_MATCHES] if watched.advice else ()
    found = Finding(mark, watched.reason, watched.notes, seen.output, replay)
    return replace(found, advice=watched.advice, matches=matches)


def _reference(failure: Failure, judge: Judge) -> Run:
    """If any rules will do, those whose order stays closest to the code's."""
    options = {"text": failure.text, "algorithm": judge.algorithm, "max_steps": 1000}
    if judge.rules:
        return solve("graph", **options, **judge.rules)

    def agreement(run: Run) -> int:
        pairs = zip(run.order(), failure.seen.order, strict=False)
        return len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])

    variants = product(SuccessorOrder, Ties)
    return max(
        (solve("graph", **options, successors=s, ties=t) for s, t in variants), key=agreement
    )


def _replay(failure: Failure, judge: Judge) -> Replay:
    reference = _reference(failure, judge)

    def in_units(path: Path | None) -> Path | None:
        times = reference.problem.scale // failure.scale
        return path and Path(path.states, [g * times for g in path.costs])

    seen = replace(failure.seen, path=in_units(failure.seen.path))
    difference = None if failure.request is None else failure.request + 1
    return Replay(reference, seen, difference, in_units(failure.best))


def of_a_test(report: Report, judge: Judge) -> Finding:
    any_rules = msg("Any tie-break and any order of successors was accepted.")
    notes = [*report.notes, *([] if judge.rules or report.failure else [any_rules])]
    finding = Finding("right" if report.correct else "wrong", report.reason, notes, report.output)
    if not (failure := report.failure or report.inconsistent):
        return finding
    return replace(finding, replay=_replay(failure, judge))
