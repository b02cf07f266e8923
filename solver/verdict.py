"""Says what a search established, and tells a guarantee from luck."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from solver.algorithms import Algorithm
from solver.algorithms.base import Promise
from solver.algorithms.best_first import AStar, UniformCost
from solver.audit import audit_heuristic
from solver.driver import Recording, record_search
from solver.events import Event
from solver.messages import Message, counted, msg, sentences
from solver.problem import Problem, Soundness
from solver.route import Route
from solver.rules import MAX_STEPS, MAX_SUCCESSORS, Rules

CHECK_STEPS = 60_000
"""The effort spent on settling an answer where the states cannot be listed."""


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["found", "unreachable", "over-cost", "stopped"]
    reason: Message
    optimal: Literal["proven", "no", "unknown"] = "unknown"
    guaranteed: bool = False
    route: Route | None = None
    cheaper: Route | None = None
    """A cheapest path, when the one found is not."""


def cheapest_route(problem: Problem[Any], max_steps: int | None = None) -> Route | None:
    """A cheapest path, by a search that guarantees one. None if it finds none in time."""
    if max_steps is None:
        max_steps = CHECK_STEPS if problem.all_states() is None else MAX_STEPS
    known = problem.soundness
    algorithm = AStar if known and known.admissible else UniformCost
    rules = Rules(max_steps=max_steps, max_seconds=Decimal(60))
    trace = record_search(algorithm(problem, rules)).trace
    return Route.of(trace, trace.solutions[0]) if trace.solutions else None


def judge(
    search: Algorithm,
    recording: Recording,
    check: Callable[[Problem[Any]], Route | None] = cheapest_route,
) -> Verdict:
    """`check` finds the cheapest path when no guarantee applies."""
    trace, problem = recording.trace, search.problem
    if not trace.solutions:
        return _nothing_found(search, recording)

    route = Route.of(trace, trace.solutions[0])
    found = counted(
        "Found a path of cost **{cost}** in {n:,} move.",
        "Found a path of cost **{cost}** in {n:,} moves.",
        route.moves,
        cost=problem.show(route.cost),
    )
    promise = search.promise(lambda: _soundness(problem))
    if promise.holds and trace.happened(Event.OVER_DEPTH) and not problem.equal_costs:
        promise = Promise(False, msg("The depth limit cut off paths that might be cheaper."))
    if promise.holds:
        reason = sentences(found, msg("It is **proven cheapest**."), promise.why)
        return Verdict("found", reason, "proven", True, route)

    best = check(problem)
    if best is None:
        unknown = msg("Whether it is the cheapest is **unknown**.")
        return Verdict("found", sentences(found, unknown, promise.why), "unknown", False, route)
    if best.cost == route.cost:
        luck = msg("A second search shows it is the **cheapest, but by luck**.")
        return Verdict("found", sentences(found, luck, promise.why), "proven", False, route)
    dearer = msg("It is **not the cheapest**, which costs {cost}.", cost=problem.show(best.cost))
    return Verdict("found", sentences(found, dearer, promise.why), "no", False, route, best)


def _soundness(problem: Problem[Any]) -> Soundness | None:
    if problem.soundness:
        return problem.soundness
    audit = audit_heuristic(problem)
    return audit.soundness if audit else None


def _nothing_found(search: Algorithm, recording: Recording) -> Verdict:
    trace, rules = recording.trace, search.rules
    if obstacle := search.problem.obstacle():
        return Verdict("unreachable", sentences(msg("**No path exists.**"), obstacle))
    if recording.stopped_by:
        limit = {
            "max_steps": counted(
                "**Stopped** at the limit of {n:,} step.",
                "**Stopped** at the limit of {n:,} steps.",
                rules.max_steps,
            ),
            "max_seconds": msg(
                "**Stopped** at the time limit of {seconds} s, after {steps:,} steps.",
                seconds=rules.max_seconds,
                steps=trace.steps,
            ),
            "memory": msg(
                "**Stopped** at the memory limit of {most:,} successors.", most=MAX_SUCCESSORS
            ),
        }[recording.stopped_by]
        waiting = counted(
            "{n:,} node was still waiting, so nothing is proved.",
            "{n:,} nodes were still waiting, so nothing is proved.",
            int(trace.frontier_size[-1]),
        )
        return Verdict("stopped", sentences(limit, waiting))
    if trace.happened(Event.OVER_DEPTH):
        why = msg("**Stopped** by the depth limit of {depth}. A longer path may exist.")
        return Verdict("stopped", why.using(depth=rules.max_depth))
    if trace.happened(Event.OVER_COST):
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
