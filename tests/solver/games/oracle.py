"""Game search as the textbook gives it. It shares no code with the solver."""

import itertools
import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache


@dataclass
class Node:
    name: str
    player: str = "max"
    value: Fraction | int | None = None
    children: list["Node"] = field(default_factory=list)
    chance: Fraction | None = None


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)


def chances(node):
    if node.player == "chance" and node.children[0].chance is not None:
        return [child.chance for child in node.children]
    return [Fraction(1, len(node.children))] * len(node.children)


def value_of(node, random_min=False):
    """Expectiminimax. With random_min, expectimax."""
    if not node.children:
        return node.value
    values = [value_of(child, random_min) for child in node.children]
    if node.player == "chance" or (random_min and node.player == "min"):
        return sum(chance * value for chance, value in zip(chances(node), values, strict=True))
    return max(values) if node.player == "max" else min(values)


def best_line(node, random_min=False):
    """The first best child of each node, for as long as a player chooses."""
    line = []
    while node.children and node.player != "chance" and not (random_min and node.player == "min"):
        value = value_of(node, random_min)
        node = next(child for child in node.children if value_of(child, random_min) == value)
        line.append(node.name)
    return line


class AlphaBeta:
    """Fail-soft alpha-beta, as in Russell and Norvig's third edition, with notes of what it did."""

    def __init__(self, root, strict=False):
        self.strict = strict
        self.order, self.evaluated, self.pruned = [], [], []
        self.windows = {}  # Each (alpha, beta) that a node's call held, in order.
        self.returned = {}
        self.value = self.search(root, -math.inf, math.inf)

    def search(self, node, alpha, beta):
        self.order.append(node.name)
        self.windows[node.name] = [(alpha, beta)]
        if not node.children:
            self.evaluated.append(node.name)
            self.returned[node.name] = node.value
            return node.value
        v = -math.inf if node.player == "max" else math.inf
        for done, child in enumerate(node.children, start=1):
            if node.player == "max":
                v = max(v, self.search(child, alpha, beta))
                cut = v > beta if self.strict else v >= beta
                alpha = alpha if cut else max(alpha, v)
            else:
                v = min(v, self.search(child, alpha, beta))
                cut = v < alpha if self.strict else v <= alpha
                beta = beta if cut else min(beta, v)
            self.windows[node.name].append((alpha, beta))
            if cut:
                self.pruned += [later.name for later in node.children[done:]]
                break
        self.returned[node.name] = v
        return v


def interval(node, read):
    """The least and the most that a node can be worth, if only the leaves in `read` are known."""
    if not node.children:
        return (node.value, node.value) if node.name in read else (-math.inf, math.inf)
    lows, highs = zip(*(interval(child, read) for child in node.children), strict=True)
    pick = max if node.player == "max" else min
    return pick(lows), pick(highs)


def every_order(node):
    if not node.children:
        yield node
        return
    for children in itertools.permutations(node.children):
        for below in itertools.product(*map(every_order, children)):
            yield Node(node.name, node.player, node.value, list(below))


def knuth_moore(branching, depth):
    return branching ** math.ceil(depth / 2) + branching ** (depth // 2) - 1


# Tic-tac-toe. A board is nine of X, O and a dot.

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def tictactoe_result(board):
    for a, b, c in ROWS:
        if board[a] == board[b] == board[c] != ".":
            return 1 if board[a] == "X" else -1
    return None if "." in board else 0


def tictactoe_turn(board):
    return "X" if board.count("X") == board.count("O") else "O"


def tictactoe_moves(board):
    if tictactoe_result(board) is not None:
        return {}
    return {
        i + 1: board[:i] + tictactoe_turn(board) + board[i + 1 :]
        for i in range(9)
        if board[i] == "."
    }


@cache
def tictactoe_value(board):
    values = [tictactoe_value(after) for after in tictactoe_moves(board).values()]
    if not values:
        return tictactoe_result(board)
    return max(values) if tictactoe_turn(board) == "X" else min(values)


@cache
def tictactoe_nodes(board):
    return 1 + sum(map(tictactoe_nodes, tictactoe_moves(board).values()))


def tictactoe_positions():
    reached, waiting = {"." * 9}, ["." * 9]
    while waiting:
        fresh = set(tictactoe_moves(waiting.pop()).values()) - reached
        reached |= fresh
        waiting += fresh
    return sorted(reached)


# Connect Four. A position is the columns played, from 1 to 7.

FOURS = [
    [(column + i * across, row + i * up) for i in range(4)]
    for column in range(7)
    for row in range(6)
    for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if column + 3 * across < 7 and 0 <= row + 3 * up < 6
]


def connect4_fours(played):
    """What stands in each four places in a row: X, O or a dot."""
    columns = [[] for _ in range(7)]
    for turn, column in enumerate(played):
        columns[int(column) - 1].append("XO"[turn % 2])
    columns = [discs + ["."] * (6 - len(discs)) for discs in columns]
    return ["".join(columns[column][row] for column, row in four) for four in FOURS]


def connect4_result(played):
    fours = connect4_fours(played)
    return 1 if "XXXX" in fours else -1 if "OOOO" in fours else 0 if len(played) == 42 else None


def connect4_moves(played):
    return (
        [column for column in "1234567" if played.count(column) < 6]
        if connect4_result(played) is None
        else []
    )


def first_player_wins_nim(heaps):
    """Bouton's theorem, for the game in which whoever takes the last object wins."""
    nim_sum = 0
    for heap in heaps:
        nim_sum ^= heap
    return nim_sum != 0
