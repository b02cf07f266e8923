"""Names the well-known mistake that a wrong search resembles.

A mistake is named only if the code behaved like it on every graph that it was tried on.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from solver.algorithms.rules.options import RULES
from solver.errors import InputError
from solver.options import Choice, describe_setting
from solver.own_search.faults import Kind
from solver.own_search.guard import Limit
from solver.own_search.orders import (
    BY_DEPTH,
    BY_F,
    BY_G,
    BY_H,
    CHECKS,
    RANKINGS,
    Departure,
    Ranking,
    best_first,
    depth_first,
)
from solver.own_search.testing.graphs import Case
from solver.own_search.testing.judging import Judge, NoReference, Trial
from solver.text.messages import Message, msg, sentences

MISTAKES = {
    "early-goal": msg(
        "It behaves like a search that tests for the goal too early: when it adds a node, and not "
        "when it takes one."
    ),
    "marked-when-added": msg(
        "It behaves like a search that marks a state when it adds it, and so skips a cheaper path "
        "to that state later."
    ),
    "h-into-g": msg(
        "It behaves like a search that adds h into g, so that the estimates pile up along a path."
    ),
    "last-step": msg("It behaves like a search that counts only the last move's cost, and not g."),
    "ignores-h": msg("It behaves like uniform-cost search, which orders by g and ignores h."),
    "ignores-g": msg("It behaves like greedy search, which orders by h and ignores g."),
    "adds-both": msg("It behaves like A*, which orders by g + h."),
    "stack": msg("It behaves like a search that uses a stack, and so takes the newest node first."),
    "queue": msg("It behaves like a search that uses a queue, and so takes the oldest node first."),
    "no-memory": msg(
        "It behaves like a search with no memory of repeats, which goes round a cycle for ever."
    ),
    "free-cycle": msg(
        "It behaves like a search that adds a state again at the same cost, and so goes round a "
        "cycle that costs nothing."
    ),
    "never-reopens": msg(
        "It behaves like a search that never expands a state again, even by a cheaper path."
    ),
    "start-untested": msg("Here the start is a goal, so the path has no moves."),
    "one-visit": msg(
        "It behaves like a search that marks a state for the whole round, and so skips a shorter "
        "way to it. Skip only the states on the current path."
    ),
    "bookkeeping": msg(
        "The order of its expansions is right, so look at how it records parents or paths."
    ),
    "never-gives-up": msg(
        "It behaves like a search that begins another round even when the bound cut nothing off."
    ),
    "runs-on": msg("It behaves like a search that goes on after it has reached a goal."),
}

_OrderCheck = Callable[[Case, Sequence[str]], Departure | None]


_PILED_UP = Ranking("f", lambda g, cost, h: g + cost + h, BY_G.priority)
_LAST_STEP = BY_G._replace(extend=lambda g, cost, h: cost)
_OTHER_RANKINGS = [
    ("queue", BY_DEPTH),
    ("ignores-h", BY_G),
    ("ignores-g", BY_H),
    ("adds-both", BY_F),
    ("h-into-g", _PILED_UP),
    ("h-into-g", _PILED_UP._replace(priority=BY_F.priority)),
    ("last-step", _LAST_STEP),
    ("last-step", _LAST_STEP._replace(priority=BY_F.priority)),
]


def _marking(ranking: Ranking) -> _OrderCheck:
    return partial(best_first, ranking._replace(keeps_first=True))


def _stops_at_first_sight(trial: Trial) -> bool:
    """Whether its last request was the first one that showed it a goal."""
    case, order = trial.case, trial.seen.order
    sightings = (state for state in order if any(case.is_goal(to) for to, _ in case.moves(state)))
    return next(sightings, None) in (None, *order[-1:])


def expands_each_once(order: Sequence[str]) -> bool:
    return len(set(order)) == len(order)


def _once_a_round(trial: Trial) -> bool:
    order = trial.seen.order
    starts = [at for at, state in enumerate(order) if state == trial.case.start]
    rounds = [order[first:end] for first, end in pairwise([*starts, len(order)])]
    return all(map(expands_each_once, rounds))


def _endless(failed: Trial, judge: Judge, others: Sequence[Trial]) -> list[str]:
    """A recursion that is too deep has no `limit`."""
    assert failed.fault
    case, counts = failed.case, Counter(failed.seen.order)
    repeated = {state for state, count in counts.items() if count > 10}
    cycle = [cost for a, b, cost in case.edges if a in repeated and b in repeated]
    if not repeated or failed.fault.limit in (Limit.LINES, Limit.OUTPUT):
        return []
    if not cycle:
        return ["never-gives-up"] if judge.searcher.in_rounds else []
    ended_on_a_cycle = any(
        not trial.seen.path and any(a == b == trial.case.start for a, b, _ in trial.case.edges)
        for trial in others
    )
    is_free = judge.if_worse == Kind.NOT_CHEAPEST and not any(cycle)
    return ["free-cycle" if is_free and ended_on_a_cycle else "no-memory"]


def _in_another_order(failed: Trial, judge: Judge, trials: Sequence[Trial]) -> list[str]:
    def always(check: _OrderCheck) -> bool:
        return not any(check(trial.case, trial.seen.order) for trial in trials)

    ranking, is_costly = RANKINGS.get(judge.algorithm), judge.if_worse == Kind.NOT_CHEAPEST
    own = CHECKS[judge.algorithm]
    early = ["early-goal"] if is_costly and all(map(_stops_at_first_sight, trials)) else []
    if (
        judge.searcher.in_rounds
        and all(map(_once_a_round, trials))
        and not always(own)
        and not always(depth_first)
    ):
        return ["one-visit"]
    if always(own):
        assert failed.fault
        if judge.searcher.in_rounds:
            return ["queue"] if all(expands_each_once(each.seen.order) for each in trials) else []
        return early or (["bookkeeping"] if failed.fault.kind == judge.if_worse else [])
    if always(depth_first):
        return ["stack"]
    marked = ["marked-when-added"] if is_costly else []
    if ranking and always(_marking(ranking)):
        return marked + early
    for name, other in _OTHER_RANKINGS:
        if always(partial(best_first, other)):
            return [name] if name == "queue" else [*early, name]
        if always(_marking(other)):
            return [*marked, *early, name]
    return []


def resembled(failed: Trial, judge: Judge, trials: Sequence[Trial]) -> list[str]:
    """Keys of MISTAKES. `trials` are the other calls that were observed."""
    assert failed.fault
    case, kind = failed.case, failed.fault.kind
    finished = [each for each in trials if not each.seen.fault and each.case.is_consistent]
    if kind == Kind.ENDLESS:
        return _endless(failed, judge, finished)
    if kind in (Kind.ERROR, Kind.BAD_PATH):
        return []
    if case.is_goal(case.start) and kind != Kind.ORDER:
        return ["start-untested"]
    if not case.is_consistent:
        return ["never-reopens"] if expands_each_once(failed.seen.order) else []
    mistakes = _in_another_order(failed, judge, [failed, *finished])
    runs_on = kind == Kind.ORDER and any(map(case.is_goal, failed.seen.order[: failed.request]))
    return mistakes or (["runs-on"] if runs_on else [])


def _agrees(judge: Judge, trial: Trial) -> bool:
    try:
        return not judge.judge(trial.case, trial.seen, judge.reference_order(trial.case)).fault
    except NoReference:
        return True


def other_rules(judge: Judge, trials: Sequence[Trial]) -> Message | None:
    """For code that breaks the rules that were given: says if it follows others."""
    if not all(_agrees(Judge(judge.algorithm), trial) for trial in trials):
        return None
    for option in (each for each in RULES if isinstance(each, Choice)):
        for choice in option.choices:
            other = Judge(judge.algorithm, {**judge.rules, option.name: option.parse(choice)})
            with suppress(InputError):  # Some rules do not go together.
                if all(_agrees(other, trial) for trial in trials):
                    told = msg("It would pass with one rule changed, “{setting}”.")
                    return told.using(setting=describe_setting(option, choice))
    return msg("The algorithm allows that order, so it would pass without these rules.")


def describe(mistakes: Sequence[str]) -> Message | None:
    if not mistakes:
        return None
    first, *others = (MISTAKES[name] for name in mistakes)
    return sentences(first, msg("There may be a second mistake.") if others else None, *others[:1])
