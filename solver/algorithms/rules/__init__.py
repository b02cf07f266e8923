"""The details on which courses differ, and the limits on a search."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from solver.algorithms.rules.presets import PRESETS
from solver.options import Choice, Number, Option, Switch, Whole
from solver.text.messages import msg

MAX_STEPS = 5_000_000
MAX_EVENTS, MAX_BYTES = 10_000_000, 10**9
"""A search stops once it has reported this many events, or its nodes weigh about this much."""


@dataclass(frozen=True)
class Rules:
    goal_test: str = "expand"
    repeats: str = "reached"
    reopen: bool = True
    ties: str = "low-h"
    successors: str = "listed"
    solutions: int | Literal["all"] | None = None
    weight: Decimal = Decimal(2)
    max_steps: int | None = 500_000
    max_seconds: Decimal = Decimal(30)
    max_depth: int | None = None
    max_cost: Decimal | None = None


WEIGHT = Number(
    "weight",
    msg("Weight"),
    msg("What weighted A* multiplies h by."),
    Rules.weight,
    low=0,
    high=1000,
)
PRESET = Choice(
    "rules",
    msg("Course"),
    msg("A set of rules modelled on a course. A rule given beside it wins."),
    choices={name: preset.title for name, preset in PRESETS.items()},
)
REPEATS = Choice(
    "repeats",
    msg("Repeats"),
    msg("Which successors are skipped as repeats."),
    choices={
        "reached": msg("Skip states reached before"),
        "closed": msg("Skip states expanded before"),
        "path": msg("Skip states on the same path"),
        "none": msg("Skip nothing"),
    },
)
RULES: tuple[Option, ...] = (
    Choice(
        "goal_test",
        msg("Goal test"),
        msg("When a node is tested for being a goal."),
        choices={"generate": msg("When it is generated"), "expand": msg("When it is taken")},
    ),
    REPEATS,
    Switch("reopen", msg("Re-opening"), msg("Let a cheaper path to an expanded state join."), True),
    Choice(
        "ties",
        msg("Ties"),
        msg("Which of equal priorities is taken first. After that, the oldest."),
        Rules.ties,
        choices={
            "low-h": msg("Lower h first"),
            "oldest": msg("Oldest first"),
            "newest": msg("Newest first"),
            "alphabetical": msg("Alphabetical"),
        },
    ),
    Choice(
        "successors",
        msg("Successor order"),
        msg("The order in which successors are tried."),
        Rules.successors,
        choices={
            "listed": msg("As listed"),
            "alphabetical": msg("Alphabetical"),
            "reversed": msg("Reversed"),
        },
    ),
)
LIMITS: tuple[Option, ...] = (
    Whole(
        "solutions",
        msg("Solutions"),
        msg("Go on until this many paths are found."),
        low=1,
        high=MAX_STEPS,
        words=("all",),
    ),
    Whole(
        "max_steps",
        msg("Most steps"),
        msg("Stop after this step."),
        Rules.max_steps,
        low=0,
        high=MAX_STEPS,
    ),
    Number(
        "max_seconds",
        msg("Most seconds"),
        msg("Stop after this long."),
        Rules.max_seconds,
        low=Decimal("0.001"),
        high=300,
    ),
    Whole(
        "max_depth",
        msg("Depth limit"),
        msg("Drop paths of more moves than this."),
        low=0,
        high=MAX_STEPS,
    ),
    Number(
        "max_cost",
        msg("Cost limit"),
        msg("Drop paths that cost more than this."),
        low=0,
        high=10**18,
    ),
)
