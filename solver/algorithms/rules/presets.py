"""Sets of rules modelled on well-known courses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from solver.algorithms.rules import GoalTest, Repeats, SuccessorOrder, Ties
from solver.text.messages import Message, msg, sentences


@dataclass(frozen=True)
class Preset:
    title: Message
    caveat: Message
    """Where it is known to differ from its model, and how far it was checked."""
    rules: Mapping[str, Any]
    by_algorithm: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


_UNCHECKED = msg("Not checked against published expansion orders.")

PRESETS = {
    "aima4": Preset(
        msg("Russell and Norvig, 4th edition"),
        sentences(
            msg(
                "The book expands an outdated copy of a state, which we discard. Its greedy "
                "search also adds a state again by a cheaper path."
            ),
            _UNCHECKED,
        ),
        {"ties": Ties.OLDEST},
    ),
    "aima3": Preset(
        msg("Russell and Norvig, 3rd edition"),
        _UNCHECKED,
        {"ties": Ties.OLDEST, "reopen": False},
        {"dfs": {"repeats": Repeats.REACHED}},
    ),
    "pacman": Preset(
        msg("Berkeley CS188 (Pac-Man)"),
        msg("The only set that has been checked against published expansion orders."),
        {"goal_test": GoalTest.EXPAND, "repeats": Repeats.CLOSED, "ties": Ties.OLDEST},
        {"dfs": {"successors": SuccessorOrder.REVERSED}},
    ),
    "mit": Preset(
        msg("MIT 6.034"),
        sentences(msg("MIT's exercises may break ties by the whole path."), _UNCHECKED),
        {
            "goal_test": GoalTest.EXPAND,
            "repeats": Repeats.PATH,
            "ties": Ties.ALPHABETICAL,
            "successors": SuccessorOrder.ALPHABETICAL,
        },
    ),
    "poole": Preset(
        msg("Poole and Mackworth"),
        _UNCHECKED,
        {"goal_test": GoalTest.EXPAND, "repeats": Repeats.NONE, "ties": Ties.NEWEST},
    ),
}
