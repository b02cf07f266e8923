"""The key that a search remembers a river state by: counts with symmetry, and names without."""

from typing import NamedTuple

from solver.analysis.step import Step, Successor
from solver.problems.river import Banks, Party, River
from solver.problems.river.problem import MAX_NAMED_COUPLES
from solver.recording import REPEATS
from solver.text.messages import Message, counted, excerpt, msg


class KeySigns(NamedTuple):
    """What is written under the left bank, the boat and the right bank."""

    left: Message | str
    right: Message | str
    key: Message
    meaning: Message | str


def _banks(river: River, state: Banks) -> tuple[Party, Party]:
    left = river.left_bank(state)
    return left, river.everyone.without(left)


def key_of(river: River, state: Banks) -> str:
    if not river.symmetry:
        return river.translated(river.name(state))
    tallies = ("·".join(map(str, river.tally(bank))) for bank in _banks(river, state))
    return " | ".join((*tallies, "L" if state[2] else "R"))


def _in_words(river: River, bank: Party) -> Message | str:
    if not river.symmetry:
        return excerpt(river.translated(river.roll_call(bank)), 30)
    people, women, *couples = river.tally(bank)
    if couples:
        told = msg(
            "{people}, {women}, {couples}",
            women=counted("{n} woman", "{n} women", women),
            couples=counted("{n} couple", "{n} couples", couples[0]),
        )
    else:
        cannibals = counted("{n} cannibal", "{n} cannibals", women)
        told = msg("{people}, {cannibals}", cannibals=cannibals)
    return told.using(people=counted("{n} person", "{n} people", people))


def key_signs(river: River, state: Banks) -> KeySigns:
    left, right = (_in_words(river, bank) for bank in _banks(river, state))
    key = msg("key {key}", key=excerpt(key_of(river, state), 40 if river.symmetry else 28))
    meaning: Message | str = ""
    if river.couples <= MAX_NAMED_COUPLES:
        size = river.class_size(state) if river.symmetry else 1
        meaning = counted("stands for {n:,} state", "stands for {n:,} states", size)
    return KeySigns(left, right, key, meaning)


def successor_note(river: River, step: Step, successor: Successor) -> Message:
    """A successor's key and, if it was skipped as a repeat, where that key was reached."""
    key = key_of(river, successor.state)
    if successor.earlier is None or successor.event not in REPEATS:
        return msg("key {key}", key=key)
    if (parent := step.parent_state(successor.earlier)) is None:
        return msg("key {key}, the same as where the search began", key=key)
    if river.symmetry:
        told = msg("key {key}, the same as {state}, reached at step {step:,} from {parent}")
    else:
        told = msg("key {key}, also reached at step {step:,} from {parent}")
    reached_at = step.trace.joined(successor.earlier)
    return told.using(
        key=key, state=river.label(successor.state), step=reached_at, parent=river.label(parent)
    )
