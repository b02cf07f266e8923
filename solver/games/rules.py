"""The rules and limits of a game search, and the options that set them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto

from solver.algorithms.rules.presets import PRESETS as COURSES
from solver.algorithms.rules.presets import Preset
from solver.options import Choice, Number, Whole
from solver.running.budget import MAX_SECONDS
from solver.running.dice import MAX_SEED
from solver.text.messages import msg


class Prune(StrEnum):
    TIES = auto()
    STRICT = auto()


class MoveOrder(StrEnum):
    LISTED = auto()
    REVERSED = auto()
    BEST = auto()


@dataclass(frozen=True)
class Rules:
    prune: Prune = Prune.TIES
    successors: MoveOrder = MoveOrder.LISTED
    max_depth: int | None = None
    playouts: int = 200
    exploration: Decimal = Decimal("1.41")
    seed: int = 1
    max_steps: int = 1_000_000
    max_seconds: Decimal = MAX_SECONDS.default


_USUAL = msg("In games, a tie is pruned. This was not checked against the course's answers.")
_STRICT = msg("The course's project does not prune on a tie. Its lecture slides do.")
PRESETS = {name: Preset(course.title, _USUAL, {}) for name, course in COURSES.items()}
PRESETS["pacman"] = Preset(COURSES["pacman"].title, _STRICT, {"prune": Prune.STRICT})

MAX_DEPTH = Whole(
    "max_depth",
    msg("Depth limit"),
    msg("How many moves to look ahead. A node at that depth takes its estimate."),
)
PLAYOUTS = Whole(
    "playouts",
    msg("Playouts"),
    msg("How many games Monte Carlo search plays out at random."),
    Rules.playouts,
    low=1,
    high=200_000,
)
EXPLORATION = Number(
    "exploration",
    msg("Exploration"),
    msg("The constant C in UCB. The higher it is, the more often a rarely tried move is tried."),
    Rules.exploration,
    high=1000,
)
SEED = Whole(
    "seed",
    msg("Seed"),
    msg("Fixes the random moves of the playouts."),
    Rules.seed,
    high=MAX_SEED,
)
PRUNE = Choice(
    "prune",
    msg("Pruning"),
    msg(
        "Whether alpha-beta cuts when a value reaches the bound, or only when it passes it. "
        "The root's value is the same either way."
    ),
    Rules.prune,
    choices={Prune.TIES: msg("Also on a tie"), Prune.STRICT: msg("Not on a tie")},
)
SUCCESSORS = Choice(
    "successors",
    msg("Move order"),
    msg(
        "The order in which the search tries the moves from a node. "
        "Alpha-beta prunes most when the best move comes first."
    ),
    Rules.successors,
    choices={
        MoveOrder.LISTED: msg("As listed"),
        MoveOrder.REVERSED: msg("Reversed"),
        MoveOrder.BEST: msg("Best estimate first"),
    },
)
LIMITS = (
    Whole(
        "max_steps",
        msg("Step limit"),
        msg("The search stops after this many steps. A step enters a node or returns from one."),
        Rules.max_steps,
    ),
    MAX_SECONDS,
)
