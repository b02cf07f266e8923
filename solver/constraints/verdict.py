"""What a constraint search has shown: a solution, a proof that there is none, or less."""

from enum import StrEnum, auto
from typing import NamedTuple

from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.domains import size
from solver.constraints.log import Event
from solver.constraints.step import Step
from solver.running.budget import STOPPED
from solver.text.messages import Message, counted, msg, sentences


class Outcome(StrEnum):
    FOUND = auto()
    UNSATISFIABLE = auto()
    CONSISTENT = auto()
    STOPPED = auto()


class Verdict(NamedTuple):
    outcome: Outcome
    reason: Message
    exhaustive: bool = False
    """Whether the solutions that were found are all that there are."""


def judge(last: Step) -> Verdict:
    if stopped := STOPPED.get(last.trace.stopped_by):
        return Verdict(Outcome.STOPPED, sentences(stopped, _known_so_far(last)))
    if last.solutions:
        return _found(last)
    if last.event in (Event.DEAD_END, Event.BACKTRACK):
        reason = msg("**Proved impossible**: every branch ends in a dead end.")
        return Verdict(Outcome.UNSATISFIABLE, reason, exhaustive=True)
    if last.emptied:
        reason = msg("**Proved impossible**: {variable} has no value left, with nothing assigned.")
        name = last.network.name(last.emptied[0])
        return Verdict(Outcome.UNSATISFIABLE, reason.using(variable=name), exhaustive=True)
    if all(size(domain) == 1 for domain in last.domains):
        reason = msg(
            "**Arc consistent**, with one value for each variable. That is the only solution."
        )
    else:
        reason = msg(
            "**Only arc consistent**. That does not promise a solution: it takes a search."
        )
    return Verdict(Outcome.CONSISTENT, reason)


def _found(last: Step) -> Verdict:
    if last.event is Event.BACKTRACK or last.event is Event.DEAD_END:
        reason = counted(
            "**Solved**: every branch was searched, and there is exactly **{n:,}** solution.",
            "**Solved**: every branch was searched, and there are exactly **{n:,}** solutions.",
            last.solutions,
        )
        return Verdict(Outcome.FOUND, reason, exhaustive=True)
    if last.solutions == 1:
        reason = msg(
            "**Solved**: these values meet every constraint. There may be other solutions."
        )
    else:
        reason = msg(
            "**Solved**: {n:,} solutions were found. There may be others.", n=last.solutions
        )
    return Verdict(Outcome.FOUND, reason)


def _known_so_far(last: Step) -> Message:
    if last.is_repairing:
        return counted(
            "{n:,} conflict is left. Min-conflicts cannot tell whether there is a solution.",
            "{n:,} conflicts are left. Min-conflicts cannot tell whether there is a solution.",
            len(last.broken),
        )
    if isinstance(last.search, ArcConsistency):
        return msg("Some arcs are still waiting, so the domains may narrow further.")
    if not last.solutions:
        return msg("It is not known whether there is a solution.")
    return counted(
        "There is at least **{n:,}** solution, and there may be more.",
        "There are at least **{n:,}** solutions, and there may be more.",
        last.solutions,
    )
