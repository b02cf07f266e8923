"""A game search's rules in words: all that someone needs to work it by hand."""

from solver.games.algorithms.base import GameSearch
from solver.games.game import Player
from solver.games.rules import MoveOrder, Prune
from solver.games.teaching.working import Working
from solver.text.messages import Message, msg

_PLAYERS = {
    Player.MAX: msg("A MAX node (△) takes its highest child."),
    Player.MIN: msg("A MIN node (▽) takes its lowest child."),
    Player.CHANCE: msg("A chance node (○) adds up its children, each times its probability."),
}
_ORDERS = {
    MoveOrder.LISTED: msg("Read the children **from left to right**."),
    MoveOrder.REVERSED: msg("Read the children **from right to left**."),
    MoveOrder.BEST: msg(
        "Read the child with the **best estimate** first, and equals from the left."
    ),
}
_CUTS = {
    Prune.TIES: msg(
        "Skip a node's other children as soon as its value so far, v, has v ≥ β at a MAX node "
        "or v ≤ α at a MIN node. So **a tie prunes**."
    ),
    Prune.STRICT: msg(
        "Skip a node's other children as soon as its value so far, v, has v > β at a MAX node "
        "or v < α at a MIN node. So **a tie does not prune**."
    ),
}


def _pruning(search: GameSearch) -> list[Message]:
    bounds = msg(
        "α is the most that MAX is sure of on the path from the root, and β the least for MIN. "
        "They begin at −∞ and +∞."
    )
    return [_ORDERS[search.rules.successors], bounds, _CUTS[search.rules.prune]]


def instructions(working: Working) -> list[Message]:
    search, players = working.search, {working.player(node) for node in working.inner_nodes}
    told = [rule for player, rule in _PLAYERS.items() if player in players]
    if search.min_plays_at_random and Player.MIN in map(search.problem.player, working.inner_nodes):
        told.append(msg("MIN picks each move with equal probability, so it is a chance node."))
    if search.rules.max_depth is not None:
        depth = search.rules.max_depth
        told.append(msg("A node at depth {depth} takes its estimate, as a leaf.", depth=depth))
    return told + (_pruning(search) if search.prunes else [])
