"""Monte Carlo tree search, which selects by the upper confidence bound (UCT)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any, NamedTuple

from solver.games.algorithms.base import GameSearch
from solver.games.game import Move, Player, drawn
from solver.games.values import Value
from solver.text.messages import msg


@dataclass(slots=True, eq=False)
class TreeNode:
    move: Move
    parent: "TreeNode | None"
    depth: int
    moves: Sequence[Move]
    children: dict[str, "TreeNode"] = field(default_factory=dict)
    visits: int = 0
    total: float = 0


class Playout(NamedTuple):
    first: TreeNode
    """The node that it was played from."""
    moves: tuple[str, ...]
    value: Value


class MonteCarlo(GameSearch):
    name, title, position = "mcts", msg("Monte Carlo"), 4
    parameters = ("playouts", "exploration", "seed", "max_depth")
    samples = True

    def playouts(self) -> Iterator[Playout]:
        root = self.new_node(Move(self.problem.start_name, self.problem.start), None)
        random = Random(self.rules.seed)
        for _ in range(self.rules.playouts):
            node, untried = self.select(root, random)
            if untried:
                node = self.expand(node, untried)
            playout = self.play_out(node, random)
            self.back_up(node, playout.value)
            yield playout

    def select(self, node: TreeNode, random: Random) -> tuple[TreeNode, Move | None]:
        """Go down the tree until a move has not been tried, or the game is over."""
        while node.moves:
            move = self.choose(node, random)
            if move.name not in node.children:
                return node, move
            node = node.children[move.name]
        return node, None

    def choose(self, node: TreeNode, random: Random) -> Move:
        player = self.player(node.move.state)
        if player is Player.CHANCE:
            return self.at_random(node.move.state, node.moves, random)
        if len(node.children) < len(node.moves):
            return node.moves[len(node.children)]
        return max(
            node.children.values(),
            key=lambda child: sum(self.ucb(player, child.total, child.visits, node.visits)),
        ).move

    def ucb(self, player: Player, total: float, visits: int, of: int) -> tuple[float, float]:
        """How good a move has been for the player, from 0 to 1, and its bonus for being rare."""
        low, high = map(float, self.problem.value_range)
        share = (total / visits - low) / (high - low) if high > low else 0.5
        bonus = float(self.rules.exploration) * sqrt(log(of) / visits)
        return share if player is Player.MAX else 1 - share, bonus

    def expand(self, node: TreeNode, move: Move) -> TreeNode:
        child = node.children[move.name] = self.new_node(move, node)
        return child

    def play_out(self, node: TreeNode, random: Random) -> Playout:
        state, played = node.move.state, list[str]()
        while moves := self.problem.moves(state):
            if node.depth + len(played) == self.horizon:
                return Playout(node, tuple(played), self.value_at_horizon(state))
            name, state, _ = self.at_random(state, moves, random)
            played.append(name)
        return Playout(node, tuple(played), self.problem.value(state))

    def back_up(self, node: TreeNode | None, value: Value) -> None:
        while node:
            node.visits += 1
            node.total += float(value)
            node = node.parent

    def new_node(self, move: Move, parent: TreeNode | None) -> TreeNode:
        depth = parent.depth + 1 if parent else 0
        return TreeNode(move, parent, depth, self.moves(move.state) if depth < self.horizon else ())

    def at_random(self, state: Any, moves: Sequence[Move], random: Random) -> Move:
        # Python promises the same sequence in every version for `random()`, and for nothing else.
        return drawn(moves, self.player(state), random.random())
