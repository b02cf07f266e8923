"""A game tree as plain data."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, islice, product
from string import ascii_uppercase

from solver.games.game import Player
from solver.games.values import Value

MAX_NODES = 20_000


@dataclass
class Tree:
    children: dict[str, list[str]]
    """Every node's children. The root comes first, and each node comes before its children."""
    values: dict[str, Value]
    """Each leaf's value, and any inner node's estimate."""
    players: dict[str, Player] = field(default_factory=dict)
    """Only those that were stated."""
    chances: dict[str, Value] = field(default_factory=dict)
    """Only those that were stated."""

    @property
    def root(self) -> str:
        return next(iter(self.children))

    @property
    def leaves(self) -> list[str]:
        return [node for node, children in self.children.items() if not children]

    def chances_under(self, node: str) -> dict[str, Value]:
        """For each child of a chance node. One that is not stated has an equal share."""
        children = self.children[node]
        return {child: self.chances.get(child, Fraction(1, len(children))) for child in children}

    def all_players(self, first: Player) -> dict[str, Player]:
        """A node with no stated player has the opposite of the nearest MAX or MIN above it."""
        players, turns = {}, {self.root: first}
        for node, children in self.children.items():
            player = players[node] = self.players.get(node, turns[node])
            following = turns[node] if player is Player.CHANCE else player.opponent
            turns |= dict.fromkeys(children, following)
        return players

    def depths(self) -> dict[str, int]:
        depths = {self.root: 0}
        for node, children in self.children.items():
            depths |= dict.fromkeys(children, depths[node] + 1)
        return depths


def letter_names(how_many: int) -> list[str]:
    """
    >>> letter_names(28)[24:]
    ['Y', 'Z', 'AA', 'AB']
    """
    words = (letters for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return ["".join(letters) for letters in islice(words, how_many)]
