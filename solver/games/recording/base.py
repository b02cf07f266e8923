"""What the records of all game searches share.

A trace holds the names of moves, and no states. A step makes the few states that it shows again,
from the start, so it costs the same in a search of any size.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from solver.games.algorithms.base import GameSearch
from solver.games.game import Move, Player
from solver.games.values import Known, Value
from solver.recording import Limit
from solver.text.messages import Message, excerpt, msg

NO_ROW = -1


class Event(StrEnum):
    START = auto()

    ENTER = auto()
    LEAF = auto()
    RETURN = auto()
    CUT = auto()
    """A return that leaves some children unread."""

    SELECT = auto()
    EXPAND = auto()
    PLAYOUT = auto()
    BACK_UP = "back-up"


class Status(StrEnum):
    UNSEEN = auto()
    OPEN = auto()
    """Entered, and not yet returned from."""
    DONE = auto()
    PRUNED = auto()


class GameTrace:
    """It has a row for each node, in the order in which they were entered."""

    abridgement = None

    steps: int
    names: Sequence[str]
    """The move that leads to each row's node."""
    parents: NDArray[np.int32]
    entered_at: NDArray[np.int32]
    leaf_steps: NDArray[np.int32]
    """The steps at which a leaf's value was read."""
    estimates_read: int = 0
    stopped_by: Limit | None
    seconds: float

    def step(self, search: GameSearch, number: int) -> "Step[Any]":
        raise NotImplementedError

    def events(self, search: GameSearch) -> Iterator[dict[str, Any]]:
        """Each step from step 1, as plain data."""
        raise NotImplementedError

    def evaluated(self) -> list[str]:
        """The names of the leaves that were read, in order."""
        raise NotImplementedError

    def pruned(self, search: GameSearch) -> list[str]:
        """The names of the children that cuts passed over, in order."""
        return []

    @property
    def nbytes(self) -> int:
        return 50 * self.steps

    def rows_to(self, row: int) -> list[int]:
        """The rows from the root down to this one."""
        rows = []
        while row != NO_ROW:
            rows.append(row)
            row = self.parents.item(row)
        return rows[::-1]


class Node:
    """A node of the game tree, whether or not the search has reached it."""

    status = Status.UNSEEN
    known: Known | None = None

    def __init__(self, step: "Step[Any]", move: Move, parent: Self | None, row: int) -> None:
        self.step, self.move, self.parent, self.row = step, move, parent, row
        self.name, self.state = move.name, move.state
        self.depth: int = parent.depth + 1 if parent else 0

    @cached_property
    def moves(self) -> Sequence[Move]:
        return self.step.game.moves(self.state)

    @property
    def is_cut_off(self) -> bool:
        """Whether the depth limit makes it a leaf, although the game goes on."""
        return self.depth == self.step.search.rules.max_depth and bool(self.moves)

    @property
    def is_leaf(self) -> bool:
        return self.is_cut_off or not self.moves

    @property
    def leaf_value(self) -> Value | None:
        game = self.step.game
        return game.estimate(self.state) if self.moves else game.value(self.state)

    @cached_property
    def player(self) -> Player:
        return self.step.search.player(self.state)

    @property
    def chance(self) -> Value | None:
        """Its probability, if its parent is a chance node."""
        if self.parent and self.parent.player is Player.CHANCE:
            return self.step.search.chance(self.parent.state, self.move)
        return None

    @property
    def label(self) -> Message | str:
        if self.parent:
            return excerpt(self.step.game.label(self.parent.state, self.move))
        return excerpt(self.name) or msg("Start")

    @cached_property
    def children(self) -> list[Self]:
        """In the game's own order, which may not be the search's."""
        if self.is_leaf:
            return []
        rows = {} if self.row == NO_ROW else self.step.rows_under(self.row)
        return [type(self)(self.step, m, self, rows.get(m.name, NO_ROW)) for m in self.moves]

    def child(self, name: str) -> Self:
        return next(child for child in self.children if child.name == name)

    def in_search_order(self) -> list[Self]:
        by_name = {child.name: child for child in self.children}
        return [by_name[move.name] for move in self.step.search.moves(self.state) if by_name]

    @property
    def choice(self) -> Self | None:
        """The child that its player would move to, by what is known so far."""
        raise NotImplementedError


NodeType = TypeVar("NodeType", bound=Node)


class Step(Generic[NodeType]):
    """The tree as it stood after one step. Its nodes are made as they are asked for."""

    event: Event
    root: NodeType
    path: list[NodeType]
    """From the root to the node that this step is about. It is empty at step 0."""

    def __init__(self, search: GameSearch, trace: GameTrace, number: int) -> None:
        self.search, self.game, self.number = search, search.problem, number
        self.start = Move(self.game.start_name, self.game.start)
        self.visited = count_up_to(trace.entered_at, number)
        self.leaves = count_up_to(trace.leaf_steps, number)

    def rows_under(self, row: int) -> dict[str, int]:
        """The rows of the children that have been entered by now, by name and in order."""
        raise NotImplementedError

    @property
    def node(self) -> NodeType:
        return self.path[-1] if self.path else self.root

    def follow(self, node: NodeType, names: Sequence[str]) -> list[NodeType]:
        """A node, and those that some moves lead through from it."""
        nodes = [node]
        for name in names:
            nodes.append(nodes[-1].child(name))
        return nodes

    def best_line(self) -> list[NodeType]:
        """Each player's choice in turn, after the root. It ends where chance is to move."""
        line, node = [], self.root.choice
        while node:
            line.append(node)
            node = node.choice
        return line


def count_up_to(steps: NDArray[np.int32], last: int) -> int:
    # With a plain int, NumPy would first convert the whole array to 64 bits.
    return int(steps.searchsorted(np.int32(last), "right"))
