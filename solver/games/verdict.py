"""What a game search has shown: an exact value, one that rests on estimates, or a sample."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from solver.games.algorithms.base import GameSearch
from solver.games.recording.base import GameTrace, Node
from solver.games.values import Value, show
from solver.running.budget import STOPPED
from solver.text.messages import Message, counted, msg, sentences


class Outcome(StrEnum):
    EXACT = auto()
    LIMITED = "depth-limited"
    SAMPLED = auto()
    STOPPED = auto()


class Verdict(NamedTuple):
    outcome: Outcome
    reason: Message
    value: Value | None = None
    line: tuple[str, ...] = ()
    """Best play from the start, as the names of moves."""


def judge(search: GameSearch, trace: GameTrace) -> Verdict:
    last = trace.step(search, trace.steps)
    root, line = last.root, last.best_line()
    stopped = STOPPED.get(trace.stopped_by)
    if stopped and not (search.samples and root.known):
        told = msg("All that is known is that the value is {known}.", known=str(root.known))
        # A bound that rests on estimates says nothing of the true value.
        told = told if root.known and not trace.estimates_read else msg("The value is not known.")
        return Verdict(Outcome.STOPPED, sentences(stopped, told))
    # The root's own mean also counts the bad moves that were tried, so its best move's is used.
    value = (line[0] if search.samples and line else root).known.value
    if search.samples:
        outcome = Outcome.SAMPLED
        reason = sentences(stopped, _sampled(root, line, value), _out_of_range(search, trace))
    elif trace.estimates_read:
        outcome, reason = Outcome.LIMITED, _limited(search, root, line, value)
    else:
        outcome, reason = Outcome.EXACT, _exact(search, root, line, value)
    return Verdict(outcome, reason, value, tuple(node.name for node in line))


def _best_move(root: Node, line: list[Any]) -> Message | None:
    if not line:
        return None
    told = msg("A best move for {player} is **{move}**.")
    return told.using(player=root.player.shown, move=line[0].label)


def _exact(search: GameSearch, root: Node, line: list[Any], value: Value) -> Message:
    if search.min_plays_at_random:
        told = msg("**Exact**: the expected value is **{value}**, if MIN moves at random.")
        return sentences(told.using(value=show(value)), _best_move(root, line))
    told = msg("**Exact**: with best play, the value is **{value}**.", value=show(value))
    return sentences(told, search.problem.describe_value(value), _best_move(root, line))


def _limited(search: GameSearch, root: Node, line: list[Any], value: Value) -> Message:
    told = counted(
        "**Limited by depth**: {n:,} move ahead, the value is **{value}**.",
        "**Limited by depth**: {n:,} moves ahead, the value is **{value}**.",
        search.horizon,
        value=show(value),
    )
    caveat = msg("The search read estimates, so a deeper one may disagree.")
    if search.problem.is_beyond_estimates(value):
        caveat = msg("No estimate goes that far, so the win is forced.")
    return sentences(told, _best_move(root, line), caveat)


def _sampled(root: Any, line: list[Any], value: Value) -> Message:
    if line:
        told = msg(
            "**Sampled**: **{move}** had the most playouts, {visits:,} of {all:,}, "
            "and their mean is **{value}**."
        ).using(move=line[0].label, visits=line[0].visits, all=root.visits)
    else:
        told = msg("**Sampled**: the mean of the playouts is **{value}**.")
    caveat = msg("That proves nothing, and another seed may disagree.")
    return sentences(told.using(value=show(value)), caveat)


def _out_of_range(search: GameSearch, trace: Any) -> Message | None:
    """UCB weighs a mean from 0 to 1 against its bonus, so larger values drown the bonus."""
    low, high = search.problem.value_range
    stray = next((value for value in trace.values if not low <= value <= high), None)
    if stray is None:
        return None
    told = msg(
        "A playout was worth {value}, outside the class's value_range of {low} to {high}, "
        "so the search explored too little."
    )
    return told.using(value=show(stray), low=show(low), high=show(high))
