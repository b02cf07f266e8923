"""Runs a student's search on any path problem, and checks its order against the reference's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from solver.algorithms import Algorithm
from solver.own_search.faults import where
from solver.own_search.guard import Allowance, Listener, Place
from solver.own_search.loading import Function, loaded
from solver.own_search.observation import Observation, observe
from solver.own_search.orders import BY_DEPTH, CHECKS, RANKINGS
from solver.run import Run
from solver.teaching.alternatives import describe_match
from solver.teaching.check import Check, Checker
from solver.text.messages import Message, listed, msg, sentences

LEAST_REQUESTS, TIMES_THE_REFERENCE = 5_000, 30
"""The code may ask for successors this many times, or this many times as often as the reference."""
MAX_TRIES = 6
_AT_THE_BOUND = msg(
    "The reference also expands the nodes at the bound, to learn whether anything is "
    "deeper. Right code that stops there has another order."
)


class Extras(NamedTuple):
    """Requests that change nothing, such as those of a print, and that spoil the order."""

    why: Message
    first: int


@dataclass(frozen=True, repr=False)
class Watched:
    check: Check
    """Of the order alone."""
    seen: Observation
    path: Sequence[str] | None = None
    cost: float | None = None
    notes: Sequence[Message] = ()
    is_allowed: bool = False
    """Whether the algorithm could have this order, with another tie-break or successor order."""
    extras: Extras | None = None
    is_worse: bool = False
    """Whether it returned no path, or a worse one than the reference's."""

    def __bool__(self) -> bool:
        return self.correct

    @property
    def correct(self) -> bool:
        return self.check.correct and not self.seen.fault

    @property
    def departure(self) -> int | None:
        """The first request that differs, counted from 0. None if it only stopped too soon."""
        if self.extras:
            return self.extras.first
        at = self.check.first_difference
        return at - 1 if at and at <= len(self.seen.order) else None

    @property
    def place(self) -> Place | None:
        """The line to look at."""
        seen = self.seen
        if seen.fault or self.check.correct:
            return seen.fault.place if seen.fault else None
        return seen.returned_at if self.departure is None else seen.asked_at(self.departure)

    @property
    def reason(self) -> Message:
        seen = self.seen
        if self.extras:
            return self.extras.why
        if self.correct and self.is_worse:
            return msg("**The order is right, but the answer is not.**")
        if self.departure is None:
            return seen.fault.why if seen.fault else self.check.reason
        differs = msg(
            "The first difference is at request {number:,}, from {where}.",
            number=self.departure + 1,
            where=where(seen.asked_at(self.departure)),
        )
        allowed = msg("**Other rules would allow your order.**") if self.is_allowed else None
        return sentences(seen.fault and seen.fault.why, allowed, differs, self.check.why)

    @property
    def blames_the_order(self) -> bool:
        """An order that a fault cut short is not wrong for being short."""
        return self.departure is not None or not (self.check.correct or self.seen.fault)

    @property
    def advice(self) -> Message | None:
        """Introduces the matches, or says that there are none."""
        if self.extras:
            return None
        if self.is_allowed and not self.check.matches:
            return msg("None of our settings gives exactly that order.")
        return self.check.advice if self.blames_the_order else None

    def result(self) -> dict[str, Any]:
        """As `searchscope check --code --json` prints it."""
        place, fault = self.place, self.seen.fault
        return self.check.result() | {
            "correct": self.correct,
            "reason": str(self.reason),
            "notes": [str(note) for note in self.notes],
            "allowed": self.check.correct or self.is_allowed,
            "kind": fault and str(fault.kind),
            "file": place and Path(place.file).name,
            "line": place and place.line,
            "worse": self.is_worse,
            "path": self.path,
            "cost": self.cost,
            "output": self.seen.output,
        }

    def __repr__(self) -> str:
        """The whole verdict, since a notebook's cell shows this."""
        matches = [f"  {listed(describe_match(changes))}" for changes in self.check.matches]
        advice = [self.advice, *matches] if self.advice else []
        return "\n".join(map(str, [self.reason, *advice, *self.notes]))


def _about_the_answer(reference: Run, seen: Observation) -> Iterator[Message]:
    problem, right, path = reference.problem, reference.verdict.path, seen.path
    if right and not path and not seen.fault:
        yield msg("**Your code found no path,** but there is one.")
    elif right and path and path.cost != right.cost:
        show = problem.show_apart(path.cost, right.cost)
        note = msg("**Your path costs {cost},** and the reference's costs {right}.")
        yield note.using(cost=show(path.cost), right=show(right.cost))


def _is_worse(reference: Run, seen: Observation) -> bool:
    right = reference.verdict.path
    length = attrgetter("moves" if RANKINGS.get(reference.search.name) is BY_DEPTH else "cost")
    return bool(right and not (seen.fault or (seen.path and length(seen.path) <= length(right))))


def _extras(search: Algorithm, seen: Observation, asked: Mapping[str, str] | None) -> Extras | None:
    """Tries the order without the lines that only ask about goals, or what another line asks."""
    problem, checker = search.problem, Checker()
    needed = {state for state in seen.order if not problem.is_goal(state)}
    for sites, order in islice(seen.without_extras(), MAX_TRIES):
        if not (needed <= {*order} and order):
            continue
        check = checker.check_names(search, [*map(problem.name, order)], asked)
        changes = [each for each in check.matches if "algorithm" not in each and not check.partial]
        if check.correct or changes:
            first = next(n for n, site in enumerate(seen.sites) if site in sites)
            extra = msg(
                "Each request for successors counts as an expansion, and those from {where} are "
                "extra.",
                where=where(seen.asked_at(first)),
            )
            rest = msg("Without them the order is right.")
            if changes:
                rest = msg("Without them it would be right with “{settings}”.")
                rest = rest.using(settings=listed(describe_match(changes[0])))
            return Extras(sentences(extra, rest), first)
    return None


def watch(
    code: str | Function,
    reference: Run,
    asked: Mapping[str, str] | None = None,
    listener: Listener | None = None,
) -> Watched:
    """`asked` holds the options that made the reference."""
    search, problem, rules = reference.search, reference.problem, reference.search.rules
    requests = max(LEAST_REQUESTS, TIMES_THE_REFERENCE * reference.expanded)
    requests = min(requests, max(LEAST_REQUESTS, rules.max_steps or requests))
    allowance = Allowance(requests, seconds=float(rules.max_seconds))
    problem.prepare()
    with loaded(code, listener) as student:
        seen = observe(student, problem, search.informed, allowance)
    seen = replace(seen, output=student.printed_on_load + seen.output)
    check = Checker().check_names(search, [*map(problem.name, seen.order)], asked)
    watched = Watched(
        check,
        seen,
        notes=[*_about_the_answer(reference, seen)],
        is_worse=_is_worse(reference, seen),
    )
    if not (check.correct or seen.fault):
        departure = CHECKS.get(search.name)
        is_whole = bool(seen.path) == reference.succeeded
        is_allowed = bool(departure and is_whole and not departure(problem, seen.order))
        notes = [*watched.notes, *([_AT_THE_BOUND] if search.in_rounds else [])]
        extras = _extras(search, seen, asked)
        watched = replace(watched, notes=notes, is_allowed=is_allowed, extras=extras)
    if path := seen.path:
        return replace(watched, path=path.names(problem), cost=problem.amount(path.cost))
    return watched
