"""The trace of a Monte Carlo search, and any step of it. A playout takes four steps."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from time import perf_counter
from typing import Any, Self

import numpy as np

from solver.games.algorithms.mcts import MonteCarlo, TreeNode
from solver.games.game import Move, Player
from solver.games.recording.base import NO_ROW, Event, GameTrace, Node, Status, Step
from solver.games.values import Bound, Known, Value, as_json
from solver.memory import limit
from solver.progress import Watcher
from solver.recording import Limit

PHASES = (Event.SELECT, Event.EXPAND, Event.PLAYOUT, Event.BACK_UP)
MAX_MOVES = limit(20_000_000, in_a_browser=4_000_000)
"""A search is stopped when its playouts have made this many moves, in the tree and below it."""


class PlayoutTrace(GameTrace):
    names: list[str]

    def __init__(self, search: MonteCarlo, progress: Watcher | None) -> None:
        began, rules = perf_counter(), search.rules
        self.firsts, self.lines, self.values = list[int](), list[tuple[str, ...]](), list[Value]()
        """For each playout: the row that it was played from, its moves from there, and its end."""
        self.visits: list[array[int]] = []
        """For each row, the playouts that passed through it."""
        self.totals: list[array[float]] = []
        """For each row, its total after each of those."""
        self.children: list[list[int]] = []
        self.names, self.moves_made = [], 0
        rows: dict[TreeNode | None, int] = {None: NO_ROW}
        parents, entered_at = list[int](), list[int]()
        for number, (first, line, value) in enumerate(search.playouts()):
            for node in (first.parent, first):  # The first playout adds the root too.
                if node and node not in rows:
                    rows[node] = self._add_row(node, rows[node.parent])
                    parents.append(rows[node.parent])
                    entered_at.append(len(PHASES) * number + (2 if node.parent else 1))
            self._add_playout(first, rows, line, value)
            if progress:
                progress(len(PHASES) * number)
            if reached := self._limit_reached(search, perf_counter() - began):
                break
        self.steps = min(len(PHASES) * len(self.firsts), rules.max_steps)
        self.stopped_by = reached if self.steps < len(PHASES) * rules.playouts else None
        self.parents, self.entered_at = np.array(parents, np.int32), np.array(entered_at, np.int32)
        self.leaf_steps = np.arange(3, self.steps + 1, len(PHASES), dtype=np.int32)
        self.seconds = perf_counter() - began

    def _add_row(self, node: TreeNode, parent: int) -> int:
        row = len(self.names)
        self.names.append(node.move.name)
        self.visits.append(array("i"))
        self.totals.append(array("d"))
        self.children.append([])
        if parent != NO_ROW:
            self.children[parent].append(row)
        return row

    def _add_playout(
        self, first: TreeNode, rows: dict[TreeNode | None, int], line: tuple[str, ...], value: Value
    ) -> None:
        node: TreeNode | None = first
        while node:
            self.visits[rows[node]].append(len(self.firsts))
            self.totals[rows[node]].append(node.total)
            node = node.parent
        self.firsts.append(rows[first])
        self.lines.append(line)
        self.values.append(value)
        self.moves_made += first.depth + len(line)

    def _limit_reached(self, search: MonteCarlo, seconds: float) -> Limit | None:
        if len(PHASES) * len(self.firsts) >= search.rules.max_steps:
            return Limit.STEPS
        if seconds > search.rules.max_seconds:
            return Limit.SECONDS
        return Limit.MEMORY if self.moves_made > MAX_MOVES else None

    @property
    def nbytes(self) -> int:
        return 450 * len(self.firsts) + 12 * self.moves_made

    def step(self, search: Any, number: int) -> "PlayoutStep":
        return PlayoutStep(search, self, number)

    def added_a_node(self, playout: int) -> bool:
        """It adds none if its selection reaches the end of the game."""
        row = self.firsts[playout]
        return row > 0 and self.visits[row][0] == playout

    def last_name(self, playout: int) -> str:
        line = self.lines[playout]
        return line[-1] if line else self.names[self.firsts[playout]]

    def evaluated(self) -> list[str]:
        return list(map(self.last_name, range(len(self.leaf_steps))))

    def events(self, search: Any) -> Iterator[dict[str, Any]]:
        for step in range(self.steps):
            playout, phase = divmod(step, len(PHASES))
            event, row = PHASES[phase], self.firsts[playout]
            if event is Event.SELECT and self.added_a_node(playout):
                row = self.parents.item(row)
            ended = event in (Event.PLAYOUT, Event.BACK_UP)
            yield {
                "event": event.value,
                "playout": playout + 1,
                "node": self.names[row],
                "moves": list(self.lines[playout]) if event is Event.PLAYOUT else [],
                "value": as_json(self.values[playout]) if ended else None,
            }


class SampledNode(Node):
    step: "PlayoutStep"

    def __init__(self, step: "PlayoutStep", move: Move, parent: Self | None, row: int) -> None:
        super().__init__(step, move, parent, row)
        self.visits, self.total = 0, 0.0
        if row != NO_ROW:
            self.status = Status.DONE
            self.visits = bisect_left(step.trace.visits[row], step.backed_up)
        if self.visits:
            self.total = step.trace.totals[row][self.visits - 1]
            self.known = Known(self.total / self.visits, Bound.MEAN)

    @property
    def ucb_terms(self) -> tuple[float, float] | None:
        """None if it has had no visit, or if chance chooses it."""
        if not (self.visits and self.parent) or self.parent.player is Player.CHANCE:
            return None
        return self.step.search.ucb(self.parent.player, self.total, self.visits, self.parent.visits)

    @property
    def choice(self) -> Self | None:
        """The most visited child. Of equals, the one with the best mean, and then the first."""
        visited = sorted((c for c in self.children if c.visits), key=lambda child: child.row)
        if not visited or self.player is Player.CHANCE:
            return None
        sign = 1 if self.player is Player.MAX else -1
        return max(visited, key=lambda child: (child.visits, sign * child.total))


class PlayoutStep(Step[SampledNode]):
    search: MonteCarlo

    def __init__(self, search: MonteCarlo, trace: PlayoutTrace, number: int) -> None:
        super().__init__(search, trace, number)
        self.trace, self.backed_up = trace, number // len(PHASES)
        self.playout, phase = divmod(number - 1, len(PHASES))
        """The playout that this step is part of, from 0."""
        self.event = PHASES[phase] if number else Event.START
        self.root = SampledNode(self, self.start, None, 0 if number else NO_ROW)
        rows = trace.rows_to(trace.firsts[self.playout]) if number else []
        names = [trace.names[row] for row in rows if trace.entered_at.item(row) <= number]
        self.path = self.follow(self.root, names[1:]) if number else []

    def rows_under(self, row: int) -> dict[str, int]:
        trace = self.trace
        rows = (each for each in trace.children[row] if trace.entered_at.item(each) <= self.number)
        return {trace.names[each]: each for each in rows}

    @property
    def adds_a_node(self) -> bool:
        return self.trace.added_a_node(self.playout)

    @property
    def selected(self) -> list[SampledNode]:
        """The path without the node that expansion added."""
        expanded = self.event not in (Event.START, Event.SELECT) and self.adds_a_node
        return self.path[:-1] if expanded else self.path

    @property
    def outcome(self) -> Value:
        return self.trace.values[self.playout]

    @cached_property
    def played_out(self) -> list[SampledNode]:
        """The nodes of the random game, below the tree, once it has been played."""
        if self.event not in (Event.PLAYOUT, Event.BACK_UP):
            return []
        return self.follow(self.node, self.trace.lines[self.playout])[1:]
