"""The best and the worst order of a tree's children, and how few leaves any order can read."""

from dataclasses import replace

from solver.games.game import Player
from solver.games.trees.tree import Tree
from solver.games.values import Value


def _true_values(tree: Tree, players: dict[str, Player]) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for node, children in reversed(tree.children.items()):
        if not children:
            values[node] = tree.values[node]
        elif players[node] is Player.CHANCE:
            chances = tree.chances_under(node)
            values[node] = sum(chances[child] * values[child] for child in children)
        else:
            values[node] = players[node].best(values[child] for child in children)
    return values


def arranged(tree: Tree, players: dict[str, Player], best_first: bool) -> Tree:
    """Each player's moves, sorted by their true values. Equal moves keep their order."""
    values, children = _true_values(tree, players), dict(tree.children)
    for node, player in players.items():
        if player is not Player.CHANCE:
            highest_first = (player is Player.MAX) == best_first
            children[node] = sorted(children[node], key=values.__getitem__, reverse=highest_first)
    return replace(tree, children=children)


def fewest_leaves(tree: Tree, players: dict[str, Player]) -> int:
    """The leaves of the smallest proof of the root's value, in a tree with no chance nodes.

    For b moves at each of d levels, this is Knuth and Moore's b^⌈d/2⌉ + b^⌊d/2⌋ − 1.
    """
    values = _true_values(tree, players)
    goal = values[tree.root]
    # The leaves that prove a node to be worth at least the goal, at most, and both.
    at_least, at_most, exactly = dict[str, int](), dict[str, int](), dict[str, int]()
    for node, children in reversed(tree.children.items()):
        by_one, by_all = (at_least, at_most) if players[node] is Player.MAX else (at_most, at_least)
        proofs = ((at_least, values[node] >= goal), (at_most, values[node] <= goal))
        for proof in (proof for proof, holds in proofs if holds):
            sizes = [proof[child] for child in children if child in proof] or [1]
            proof[node] = min(sizes) if proof is by_one else sum(sizes)
        if values[node] == goal:
            extra = (exactly[child] - by_all[child] for child in children if child in exactly)
            exactly[node] = by_all[node] + min(extra, default=0)
    return exactly[tree.root]
