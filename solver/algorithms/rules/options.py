"""The options that set the rules and the limits, with their labels."""

from decimal import Decimal

from solver.algorithms.rules import GoalTest, Repeats, Rules, SuccessorOrder, Ties
from solver.algorithms.rules.presets import PRESETS
from solver.options import Choice, Number, Option, Switch, Whole
from solver.text.messages import msg

WEIGHT = Number(
    "weight", msg("Weight"), msg("What weighted A* multiplies h by."), Rules.weight, high=1000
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
        Repeats.REACHED: msg("Skip states reached before"),
        Repeats.CLOSED: msg("Skip states expanded before"),
        Repeats.PATH: msg("Skip states on the same path"),
        Repeats.NONE: msg("Skip nothing"),
    },
)
RULES: tuple[Option, ...] = (
    Choice(
        "goal_test",
        msg("Goal test"),
        msg("When a node is tested for being a goal."),
        choices={
            GoalTest.GENERATE: msg("When it is generated"),
            GoalTest.EXPAND: msg("When it is taken"),
        },
    ),
    REPEATS,
    Switch("reopen", msg("Re-opening"), msg("Let a cheaper path to an expanded state join."), True),
    Choice(
        "ties",
        msg("Ties"),
        msg("Which of equal priorities is taken first. After that, the oldest."),
        Rules.ties,
        choices={
            Ties.LOW_H: msg("Lower h first"),
            Ties.OLDEST: msg("Oldest first"),
            Ties.NEWEST: msg("Newest first"),
            Ties.ALPHABETICAL: msg("Alphabetical"),
        },
    ),
    Choice(
        "successors",
        msg("Successor order"),
        msg("The order in which successors are tried."),
        Rules.successors,
        choices={
            SuccessorOrder.LISTED: msg("As listed"),
            SuccessorOrder.ALPHABETICAL: msg("Alphabetical"),
            SuccessorOrder.REVERSED: msg("Reversed"),
        },
    ),
)
LIMITS: tuple[Option, ...] = (
    Whole(
        "solutions",
        msg("Solutions"),
        msg("Go on until this many paths are found."),
        low=1,
        words=("all",),
    ),
    Whole("max_steps", msg("Most steps"), msg("Stop after this step."), Rules.max_steps),
    Number(
        "max_seconds",
        msg("Most seconds"),
        msg("Stop after this long."),
        Rules.max_seconds,
        low=Decimal("0.001"),
        high=300,
    ),
    Whole("max_depth", msg("Depth limit"), msg("Drop paths of more moves than this.")),
    Number("max_cost", msg("Cost limit"), msg("Drop paths that cost more than this."), high=10**18),
)
