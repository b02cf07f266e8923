"""The details on which courses differ, and the limits on a search."""

from dataclasses import dataclass
from decimal import Decimal

from solver.messages import msg
from solver.options import Number, Option, Whole

MAX_STEPS = 5_000_000
MAX_SUCCESSORS = 10_000_000
"""A search stops once it has reported this many events, which bounds its memory."""


@dataclass(frozen=True)
class Rules:
    goal_test: str = "expand"
    repeats: str = "reached"
    reopen: bool = True
    ties: str = "low-h"
    successors: str = "listed"
    max_steps: int = 500_000
    max_seconds: Decimal = Decimal(30)
    max_depth: int | None = None
    max_cost: Decimal | None = None


LIMITS: tuple[Option, ...] = (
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
