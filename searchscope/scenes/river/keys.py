"""The key that a search remembers a river state by: counts with symmetry, and names without."""

from typing import NamedTuple

from solver.analysis.step import Step, Successor
from solver.problems.river import Banks, Party, River
from solver.problems.river.problem import MAX_NAMED_COUPLES
from solver.recording import REPEATS
from solver.text.messages import Message, counted, excerpt, msg


class KeySigns(NamedTuple):
    """What is written under the left bank, the boat and the right bank."""

    left: str
    right: str
    key: Message
    meaning: Message | str


def _in_words(river: River, bank: Party) -> str:
    if river.symmetry:
        return str(river.head_count(bank))
    return excerpt(river.translated(river.roll_call(bank)), 30)


def key_of(river: River, state: Banks) -> str:
    """The left bank in words. With the boat's side, it is all that a search remembers."""
    return _in_words(river, river.left_bank(state))


def key_signs(river: River, state: Banks) -> KeySigns:
    right = _in_words(river, river.everyone.without(river.left_bank(state)))
    key = msg("each person counts by name")
    if river.symmetry:
        key = msg("remembered as {state}", state=river.label(state))
    meaning: Message | str = ""
    if river.couples <= MAX_NAMED_COUPLES:
        size = river.class_size(state) if river.symmetry else 1
        meaning = counted("stands for {n:,} state", "stands for {n:,} states", size)
    return KeySigns(key_of(river, state), right, key, meaning)


def successor_note(river: River, step: Step, successor: Successor) -> Message:
    """Where a crossing leads and, if it was skipped as a repeat, when the search was there."""
    state = river.label(successor.state)
    if successor.earlier is None or successor.event not in REPEATS:
        return msg("leads to {state}", state=state)
    if (parent := step.parent_state(successor.earlier)) is None:
        return msg("leads back to the start, {state}", state=state)
    told = msg("leads to {state}, reached at step {step:,} from {parent}", state=state)
    return told.using(step=step.trace.joined(successor.earlier), parent=river.label(parent))
