"""The rules and limits of a local search, and the options that set them."""

from dataclasses import dataclass
from decimal import Decimal

from solver.options import Number, Whole
from solver.running.budget import MAX_SECONDS
from solver.running.dice import MAX_SEED
from solver.text.messages import msg

FROZEN = Decimal("0.01")
"""Annealing ends when the temperature has fallen below this share of its first value."""


@dataclass(frozen=True)
class Rules:
    sideways: int = 0
    restarts: int = 0
    temperature: Decimal = Decimal(3)
    cooling: Decimal = Decimal("0.997")
    seed: int = 1
    trials: int | None = None
    max_steps: int = 100_000
    max_seconds: Decimal = MAX_SECONDS.default


SIDEWAYS = Whole(
    "sideways",
    msg("Sideways"),
    msg("How many level moves in a row hill climbing may make."),
    Rules.sideways,
    high=1_000_000,
)
RESTARTS = Whole(
    "restarts",
    msg("Restarts"),
    msg("How many times hill climbing starts again from a random state when it is stuck."),
    Rules.restarts,
    high=1_000_000,
)
TEMPERATURE = Number(
    "temperature",
    msg("Temperature"),
    msg("The first temperature T. A move that is worse by d is taken with the chance exp(−d / T)."),
    Rules.temperature,
    low=Decimal("0.000001"),
    high=10**9,
)
COOLING = Number(
    "cooling",
    msg("Cooling"),
    msg("Each step multiplies T by this. Annealing ends below a hundredth of the first T."),
    Rules.cooling,
    high=1,
)
SEED = Whole(
    "seed",
    msg("Seed"),
    msg("Fixes every random choice, and the start if none is given."),
    Rules.seed,
    high=MAX_SEED,
)
TRIALS = Whole(
    "trials",
    msg("Trials"),
    msg("Run this many seeds, counting up from the seed, and give the share that succeed."),
    low=1,
    high=100_000,
)
MAX_STEPS = Whole(
    "max_steps",
    msg("Step limit"),
    msg("A run stops after this many steps. With trials, each run has this limit."),
    Rules.max_steps,
    high=1_000_000,
)
PARAMETERS = (SIDEWAYS, RESTARTS, TEMPERATURE, COOLING, SEED, TRIALS)
LIMITS = (MAX_STEPS, MAX_SECONDS)
