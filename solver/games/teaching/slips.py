"""Mistakes that students make in searching a tree, each as a search that makes it."""

from collections.abc import Iterable, Mapping
from copy import copy
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import Any

from solver.games.algorithms.alphabeta import AlphaBeta
from solver.games.algorithms.base import GameSearch
from solver.games.algorithms.minimax import Minimax, Recursion, value
from solver.games.game import Move, Player
from solver.games.teaching.working import Working
from solver.games.values import Value
from solver.text.messages import msg


class Slip(StrEnum):
    SWAPPED = "swapped-players"

    PARENT_ONLY = "no-deep-cuts"
    LEAKING = "leaking-bounds"
    LATEST = "latest-bound"
    ONLY_ALPHA = "only-alpha-cuts"
    ONLY_BETA = "only-beta-cuts"
    LATE = "cut-too-late"

    EARLY = "cut-too-early"
    CUT_NODES = "named-the-cut-nodes"
    READ_LEAVES = "named-the-read-leaves"

    UNWEIGHTED = "unweighted-mean"
    SUMMED = "sum-for-mean"
    CHANCE_AS_MIN = "chance-as-min"
    CHANCE_AS_MAX = "chance-as-max"


IN_PRUNING = (
    Slip.PARENT_ONLY,
    Slip.LEAKING,
    Slip.LATEST,
    Slip.ONLY_ALPHA,
    Slip.ONLY_BETA,
    Slip.LATE,
)
IN_LISTING = (Slip.EARLY, Slip.CUT_NODES, Slip.READ_LEAVES)
"""The search is right, but the wrong leaves are written down."""
AT_CHANCE = (Slip.UNWEIGHTED, Slip.SUMMED, Slip.CHANCE_AS_MIN, Slip.CHANCE_AS_MAX)

DESCRIPTIONS = {
    Slip.SWAPPED: msg("MAX and MIN are swapped."),
    Slip.PARENT_ONLY: msg(
        "A deep cut is missed: a node is compared only with its parent, "
        "though α and β should come from every node above it."
    ),
    Slip.LEAKING: msg(
        "α and β leak upwards and are never reset, though only a value should pass up the tree."
    ),
    Slip.LATEST: msg("α or β is set to the latest child's value, and not to the best so far."),
    Slip.ONLY_ALPHA: msg("Only MIN nodes make cuts, though β should cut at MAX nodes too."),
    Slip.ONLY_BETA: msg("Only MAX nodes make cuts, though α should cut at MIN nodes too."),
    Slip.LATE: msg("Each cut comes one child too late."),
    Slip.EARLY: msg(
        "The leaf that causes a cut is counted as pruned, though the search has to read it."
    ),
    Slip.CUT_NODES: msg("The nodes that make a cut are listed, and not their unread children."),
    Slip.READ_LEAVES: msg("The leaves that are read are listed, and not those that are pruned."),
    Slip.UNWEIGHTED: msg("A chance node takes the plain mean, without the probabilities."),
    Slip.SUMMED: msg("A chance node adds up its children, without the probabilities."),
    Slip.CHANCE_AS_MIN: msg("A chance node takes its lowest child, as if it were MIN."),
    Slip.CHANCE_AS_MAX: msg("A chance node takes its highest child, as if it were MAX."),
}


class _MistakenPruning(AlphaBeta):
    def __init__(self, search: GameSearch, slip: Slip) -> None:
        super().__init__(search.problem, search.rules)
        self._slip = slip
        self._leaked: dict[Player, Value] = {Player.MAX: -inf, Player.MIN: inf}

    def max_value(
        self, state: Any, moves: Iterable[Move], alpha: Value = -inf, beta: Value = inf
    ) -> Recursion:
        slip, player = self._slip, self.player(state)
        is_max = player is Player.MAX
        best, worst, other = (max, -inf, Player.MIN) if is_max else (min, inf, Player.MAX)
        bounds = self._leaked if slip is Slip.LEAKING else {Player.MAX: alpha, Player.MIN: beta}
        never_cuts = slip is (Slip.ONLY_ALPHA if is_max else Slip.ONLY_BETA)
        v: Value = worst
        inherited, is_overdue = bounds[player], False
        for move in moves:
            passed = {player: v, other: -worst} if slip is Slip.PARENT_ONLY else bounds
            latest = yield value(move, passed[Player.MAX], passed[Player.MIN])
            v = best(v, latest)
            low, high = (v, bounds[other]) if is_max else (bounds[other], v)
            if self.reaches(low, high) and not never_cuts:
                if slip is not Slip.LATE or is_overdue:
                    return v
                is_overdue = True
            else:
                bounds[player] = best(inherited if slip is Slip.LATEST else bounds[player], latest)
        return v

    min_value = max_value


def with_players(game: Any, players: Mapping[str, Player]) -> Any:
    """The same tree, with other players to move."""
    other = copy(game)
    other.players = players
    return other


class _MistakenChance(Minimax):
    def __init__(self, search: GameSearch, slip: Slip) -> None:
        game: Any = search.problem
        taken_for = {Slip.CHANCE_AS_MIN: Player.MIN, Slip.CHANCE_AS_MAX: Player.MAX}
        chance_nodes = (node for node in game.players if search.player(node) is Player.CHANCE)
        mistaken = dict.fromkeys(chance_nodes, taken_for.get(slip, Player.CHANCE))
        super().__init__(with_players(game, game.players | mistaken), search.rules)
        self._slip = slip

    def chance(self, state: Any, move: Move) -> Value:
        return 1 if self._slip is Slip.SUMMED else Fraction(1, len(self.problem.moves(state)))


def slips_of(search: GameSearch) -> tuple[Slip, ...]:
    """The slips that this search allows, simplest first, apart from swapping the players."""
    if search.prunes:
        return (*IN_LISTING, *IN_PRUNING)
    if search.problem.has_chance:
        return AT_CHANCE
    # With MIN as the only chance, its mean is unweighted anyway, and MIN as MIN is minimax.
    return (Slip.SUMMED, Slip.CHANCE_AS_MAX) if search.min_plays_at_random else ()


def work_with(search: GameSearch, slip: Slip | None) -> tuple[Working, set[str]]:
    """The working of a student who makes the slip, and the leaves that they would call pruned."""
    if slip in IN_PRUNING:
        search = _MistakenPruning(search, slip)
    elif slip in AT_CHANCE:
        search = _MistakenChance(search, slip)
    working = Working(search)
    pruned = set(working.pruned)
    if slip is Slip.EARLY:
        last_read = (working.visits[node].read[-1] for node in working.cuts)
        pruned |= {child for child in last_read if not working.children[child]}
    elif slip is Slip.CUT_NODES:
        pruned = set(working.leaves_under(*working.cuts))
    elif slip is Slip.READ_LEAVES:
        pruned = set(working.leaves_under(working.root)) - pruned
    return working, pruned
