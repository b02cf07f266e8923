"""The rules and limits of a constraint search, and the options that set them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto

from solver.options import Choice, Whole
from solver.running.budget import MAX_SECONDS
from solver.running.dice import MAX_SEED
from solver.text.messages import msg


class Inference(StrEnum):
    NONE = auto()
    FORWARD = auto()
    MAC = auto()


class VariableOrder(StrEnum):
    LISTED = auto()
    MRV = auto()
    MRV_DEGREE = "mrv-degree"


class ValueOrder(StrEnum):
    LISTED = auto()
    LCV = auto()


@dataclass(frozen=True)
class Rules:
    inference: Inference = Inference.NONE
    variables: VariableOrder = VariableOrder.LISTED
    values: ValueOrder = ValueOrder.LISTED
    seed: int = 1
    solutions: int | str | None = None
    """How many to find, or `all`. None is the first alone."""
    max_steps: int = 1_000_000
    max_seconds: Decimal = MAX_SECONDS.default


INFERENCE = Choice(
    "inference",
    msg("Inference"),
    msg(
        "What backtracking works out after each assignment. Forward checking narrows the "
        "neighbours' domains. Maintained arc consistency (MAC) runs AC-3, at the start too."
    ),
    Rules.inference,
    choices={
        Inference.NONE: msg("No inference"),
        Inference.FORWARD: msg("Forward checking"),
        Inference.MAC: msg("Arc consistency"),
    },
)
VARIABLES = Choice(
    "variables",
    msg("Variables"),
    msg(
        "Which variable is next: the one with the fewest legal values (MRV), and among those, the "
        "one with the most unassigned neighbours (degree). Any tie goes to the first listed."
    ),
    Rules.variables,
    choices={
        VariableOrder.LISTED: msg("As listed"),
        VariableOrder.MRV: msg("Fewest values"),
        VariableOrder.MRV_DEGREE: msg("Fewest, then degree"),
    },
)
VALUES = Choice(
    "values",
    msg("Values"),
    msg(
        "Which value is tried first. The least constraining one (LCV) rules out the fewest legal "
        "values of unassigned neighbours. Any tie goes to the first listed."
    ),
    Rules.values,
    choices={ValueOrder.LISTED: msg("As listed"), ValueOrder.LCV: msg("Least constraining")},
)
SEED = Whole(
    "seed",
    msg("Seed"),
    msg("Fixes the random choices of min-conflicts."),
    Rules.seed,
    high=MAX_SEED,
)
SOLUTIONS = Whole(
    "solutions",
    msg("Solutions"),
    msg("How many solutions backtracking finds. Give a number, or “all”."),
    low=1,
    words=("all",),
)
MAX_STEPS = Whole(
    "max_steps",
    msg("Step limit"),
    msg(
        "The search stops after this many steps. A step assigns a value, goes back, or revises an "
        "arc in AC-3. For min-conflicts, the default is 10,000."
    ),
    Rules.max_steps,
)
PARAMETERS = (INFERENCE, VARIABLES, VALUES, SEED)
LIMITS = (SOLUTIONS, MAX_STEPS, MAX_SECONDS)
