"""Says what a search established, and tells a guarantee from luck."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from solver.algorithms import Algorithm
from solver.algorithms.base import Promise
from solver.algorithms.best_first import AStar, UniformCost
from solver.algorithms.bidirectional import UNCHECKED_WAY_BACK
from solver.algorithms.rules import MAX_STEPS, Rules
from solver.audit import Audit, audit_heuristic
from solver.problem import INFINITY, Example, Problem
from solver.problems.graph.two_way import two_way_note
from solver.recording.driver import Recording, record_search
from solver.recording.events import CUTS, Event
from solver.recording.path import Path
from solver.text.messages import Message, counted, msg, sentences

CHECK_STEPS = 60_000
"""The effort spent on settling an answer where the states cannot be listed."""
TOO_DEEP = msg("The depth limit cut off paths that might be cheaper.")
_UNPROVED_DEAD_ENDS = msg(
    "**Stopped** with no path. That proves nothing: states were cut off for their infinite h, "
    "and the audit does not confirm that they are dead ends."
)


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["found", "unreachable", "over-cost", "stopped"]
    reason: Message
    optimal: Literal["proven", "no", "unknown"] = "unknown"
    guaranteed: bool = False
    path: Path | None = None
    cheaper: Path | None = None
    """A cheapest path, when the one found is not."""
    complete: bool = False
    """Whether the solutions found are known to be all that there are."""
    by_luck: bool = True
    two_way: Message | None = None
    """Says that the answer would be better if edges that were assumed one-way were two-way."""

    @property
    def best(self) -> Path | None:
        """A cheapest path, if one is known."""
        return self.path if self.optimal == "proven" else self.cheaper

    @property
    def headline(self) -> Message:
        if self.guaranteed:
            return msg("cheapest, guaranteed")
        return {
            "proven": msg("cheapest, by luck") if self.by_luck else msg("cheapest"),
            "no": msg("not the cheapest"),
            "unknown": msg("found; may not be cheapest"),
            "unreachable": msg("no path exists"),
            "over-cost": msg("none within the cost limit"),
            "stopped": msg("stopped at a limit"),
        }[self.optimal if self.path else self.outcome]


def cheapest_path(problem: Problem[Any], max_steps: int | None = None) -> Path | None:
    """A cheapest path, by a search that guarantees one. None if it finds none in time."""
    if max_steps is None:
        max_steps = CHECK_STEPS if problem.all_states() is None else MAX_STEPS
    known = problem.soundness
    algorithm = AStar if known and known.admissible else UniformCost
    rules = Rules(max_steps=max_steps, max_seconds=Decimal(60))
    trace = record_search(algorithm(problem, rules)).trace
    return Path.of(trace, trace.solutions[0]) if trace.solutions else None


def judge(
    search: Algorithm,
    recording: Recording,
    check: Callable[[Problem[Any]], Path | None] = cheapest_path,
    audit: Callable[[Problem[Any]], Audit] = audit_heuristic,
) -> Verdict:
    """`check` finds the cheapest path when no guarantee applies, and `audit` tests h."""
    search.problem.recheck()
    verdict = _judge(search, recording, check, audit)
    if verdict.best or verdict.outcome == "unreachable":
        return replace(verdict, two_way=two_way_note(search.problem, verdict.best, check))
    return verdict


def _judge(
    search: Algorithm,
    recording: Recording,
    check: Callable[[Problem[Any]], Path | None],
    audit: Callable[[Problem[Any]], Audit],
) -> Verdict:
    found = bool(recording.overview.path) if recording.overview else len(recording.trace.solutions)
    if not found:
        verdict = _nothing_found(search, recording)
        if verdict.outcome != "stopped" and not _dead_ends_are_real(search, recording, audit):
            verdict = Verdict("stopped", _UNPROVED_DEAD_ENDS)
        return replace(verdict, complete=verdict.outcome == "unreachable")
    verdict = _first_path(search, recording, check, audit)
    if search.rules.solutions is None:
        return verdict
    complete = _found_all(search, recording) and _dead_ends_are_real(search, recording, audit)
    if complete:
        tally = counted(
            "There is exactly **{n:,} solution**.", "There are exactly **{n:,} solutions**.", found
        )
    else:
        tally = counted(
            "**{n:,} solution** was found, and there may be more.",
            "**{n:,} solutions** were found, and there may be more.",
            found,
        )
    if not search.problem.solutions_cost_alike:
        first = msg("The first costs {cost}: {verdict}.", verdict=verdict.headline)
        cost = search.problem.show(verdict.path.cost if verdict.path else 0)
        tally = sentences(tally, first.using(cost=cost))
    return replace(verdict, reason=tally, complete=complete)


def _dead_ends_are_real(
    search: Algorithm, recording: Recording, audit: Callable[[Problem[Any]], Audit]
) -> bool:
    """Whether no goal lies beyond a state that was cut off for its infinite h."""
    if not (search.drops_dead_ends and recording.trace.happened(Event.DEAD_END)):
        return True
    audited = audit(search.problem)
    return audited.states is not None and all(h < INFINITY for _, h, _ in audited.overestimates)


def _found_all(search: Algorithm, recording: Recording) -> bool:
    trace = recording.trace
    if not trace.steps:
        return True  # The start is a goal, and a path ends at its first goal.
    if recording.stopped_by or trace.frontier_size[-1] or trace.happened(*CUTS):
        return False
    # Stopping at a goal as it is generated may leave its later siblings unseen.
    return len(trace.solutions) < search.solutions_wanted or search.rules.goal_test == "expand"


def _found(path: Path, cost: str) -> Message:
    return counted(
        "Found a path of cost **{cost}** in {n:,} move.",
        "Found a path of cost **{cost}** in {n:,} moves.",
        path.moves,
        cost=cost,
    )


def _first_path(
    search: Algorithm,
    recording: Recording,
    check: Callable[[Problem[Any]], Path | None],
    audit: Callable[[Problem[Any]], Audit],
) -> Verdict:
    trace, problem = recording.trace, search.problem
    if overview := recording.overview:
        path = Path(overview.path, list(range(len(overview.path))))
    else:
        path = Path.of(trace, trace.solutions[0])
    found = _found(path, problem.show(path.cost))
    promise = search.promise(lambda: problem.soundness or audit(problem).soundness)
    if promise.holds and trace.happened(Event.OVER_DEPTH) and not problem.equal_costs:
        promise = Promise(False, TOO_DEEP)
    if problem.solutions_cost_alike:
        alike = counted(
            "**Solved** in {n:,} move. Every solution costs the same.",
            "**Solved** in {n:,} moves. Every solution costs the same.",
            path.moves,
        )
        return Verdict("found", alike, "proven", promise.holds, path)
    if promise.holds:
        reason = sentences(found, msg("It is **proven cheapest**."), promise.why)
        return Verdict("found", reason, "proven", True, path)

    best = check(problem)
    if best is None:
        unknown = msg("Whether it is the cheapest is **unknown**.")
        return Verdict("found", sentences(found, unknown, promise.why), "unknown", False, path)
    if best.cost == path.cost:
        shown = msg("A second search shows it is the **cheapest**.")
        if promise.by_luck:
            shown = msg("A second search shows it is the **cheapest, but by luck**.")
        reason = sentences(found, shown, promise.why)
        return Verdict("found", reason, "proven", False, path, by_luck=promise.by_luck)
    if best.moves <= 6 and len(spelt := " → ".join(map(problem.label, best.states))) <= 70:
        dearer = msg("It is **not the cheapest**: {path} costs {cost}.", path=spelt)
    else:
        dearer = msg("It is **not the cheapest**, which costs {cost}.")
    too_deep = search.rules.max_depth is not None and best.moves > search.rules.max_depth
    culprit = TOO_DEEP if too_deep else _culprit(search, best, path.cost)
    show = problem.show_apart(path.cost, best.cost)
    dearer = dearer.using(cost=show(best.cost))
    reason = sentences(_found(path, show(path.cost)), dearer, culprit or promise.why)
    return Verdict("found", reason, "no", False, path, best)


def _culprit(search: Algorithm, best: Path, found: int) -> Message | None:
    """The estimate along the cheapest path that kept an A* search from it, if one did."""
    if search.f_name != "f" or search.weighted or search.rules.goal_test == "generate":
        return None
    problem, show = search.problem, search.problem.show
    h = [problem.estimate(state) for state in best.states]
    # The start is taken first whatever its h, so it hides nothing.
    at = max(range(1, len(h)), key=lambda i: (best.costs[i] + h[i], i))
    if best.costs[at] + h[at] >= found:
        hid = msg("h({state}) = {h} hid it: the true cost from there is {true}.")
        true = show(best.cost - best.costs[at])
        return hid.using(state=problem.label(best.states[at]), h=show(h[at]), true=true)
    if search.never_reopens:
        for at in range(1, best.moves):
            if h[at] > best.costs[at + 1] - best.costs[at] + h[at + 1]:
                late = msg(
                    "The inconsistent h({state}) = {h} delayed it, and nothing is re-opened."
                )
                return late.using(state=problem.label(best.states[at]), h=show(h[at]))
    return None


def _out_of_its_depth(search: Algorithm, recording: Recording) -> Message | None:
    """Why a search that widens level by level stood no chance, if the space is vast."""
    states = search.problem.at_least_states()
    if search.informed or search.backtracks or states <= MAX_STEPS:
        return None
    return counted(
        "With no heuristic, it got only {n:,} move deep among at least {states:,} states.",
        "With no heuristic, it got only {n:,} moves deep among at least {states:,} states.",
        int(recording.trace.depth.max()),
        states=min(states, 10**15),
    )


def stronger_search(search: Algorithm) -> Example | None:
    """What to try when a limit stops this search, unless it is that search already."""
    stronger = search.problem.stronger_search()
    in_force = {**search.problem.settings(), "algorithm": search.name}
    return None if not stronger or stronger.options.items() <= in_force.items() else stronger


def _nothing_found(search: Algorithm, recording: Recording) -> Verdict:
    trace, rules = recording.trace, search.rules
    if obstacle := search.problem.obstacle():
        return Verdict("unreachable", sentences(msg("**No path exists.**"), obstacle))
    if recording.stopped_by:
        limit = {
            "max_steps": counted(
                "**Stopped** at the limit of {n:,} step.",
                "**Stopped** at the limit of {n:,} steps.",
                recording.steps,
            ),
            "max_seconds": msg(
                "**Stopped** at the time limit of {seconds} s, after {steps:,} steps.",
                seconds=rules.max_seconds,
                steps=recording.steps,
            ),
            "memory": msg("**Stopped** at the memory limit."),
        }[recording.stopped_by]
        waiting = counted(
            "{n:,} node was still waiting, so nothing is proved.",
            "{n:,} nodes were still waiting, so nothing is proved.",
            recording.overview.waiting if recording.overview else int(trace.frontier_size[-1]),
        )
        stronger = stronger_search(search)
        advice = _out_of_its_depth(search, recording), stronger.lesson if stronger else None
        return Verdict("stopped", sentences(limit, waiting, *advice))
    if search.meet_line and not search.problem.knows_every_way_in():
        return Verdict("stopped", sentences(msg("**Stopped** with no path."), UNCHECKED_WAY_BACK))
    if trace.happened(Event.OVER_DEPTH):
        why = msg("**Stopped** by the depth limit of {depth}. A longer path may exist.")
        return Verdict("stopped", why.using(depth=rules.max_depth))
    if trace.happened(Event.OVER_COST) or trace.meetings:
        limit_shown = search.problem.show(search.max_g or 0)
        if trace.happened(Event.REPEAT_BUT_CHEAPER, Event.STALE_BUT_CHEAPER):
            why = msg(
                "**Stopped** with no path within the cost limit of {cost}. That proves nothing: "
                "this search dropped a cheaper path to some state as a repeat."
            )
            return Verdict("stopped", why.using(cost=limit_shown))
        why = msg("**No path costs {cost} or less.** A dearer one may exist.", cost=limit_shown)
        return Verdict("over-cost", why)
    why = msg("**No path exists.** The search used up every state that it could reach.")
    return Verdict("unreachable", why)
