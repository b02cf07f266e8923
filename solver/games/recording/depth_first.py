"""The trace of minimax, alpha-beta or expectimax, and any step of it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from math import inf
from time import perf_counter
from typing import Any, NamedTuple, Self

import numpy as np

from solver.games.algorithms.base import GameSearch
from solver.games.game import Move, Player
from solver.games.recording.base import NO_ROW, Event, GameTrace, Node, Status, Step, count_up_to
from solver.games.recording.calls import Calls, record_calls
from solver.games.values import Bound, Known, Value, as_json
from solver.progress import Watcher

NEVER = 2**31 - 1
OWN_BOUND = {Player.MAX: Bound.LOWER, Player.MIN: Bound.UPPER}
"""What one child's value proves of a player's node."""


class Window(NamedTuple):
    """α and β, each with the child whose value it is."""

    alpha: Value = -inf
    beta: Value = inf
    alpha_from: Any = None
    beta_from: Any = None

    def after(self, search: Any, player: Player, value: Value, child: object = None) -> Self:
        """The window once a child has returned this value. A value that cuts leaves it alone."""
        if not search.prunes:
            return self
        if player is Player.MAX and value > self.alpha and not search.reaches(value, self.beta):
            return self._replace(alpha=value, alpha_from=child)
        if player is Player.MIN and value < self.beta and not search.reaches(self.alpha, value):
            return self._replace(beta=value, beta_from=child)
        return self


def _column(items: list[Any]) -> Any:
    """The garbage collector skips an array. Scanning a long list would delay some frame."""
    return np.fromiter(items, object, len(items))


class DepthFirstTrace(GameTrace):
    def __init__(self, search: GameSearch, progress: Watcher | None) -> None:
        began = perf_counter()
        calls = record_calls(search, progress)
        self.names, self.values, self.cuts = _column(calls.names), _column(calls.values), calls.cuts
        self.estimates_read, self.stopped_by = calls.estimates_read, calls.stopped_by
        self.steps = len(calls.rows)
        self.rows = np.fromiter(chain([NO_ROW], calls.rows), np.int32, self.steps + 1)
        """The row that each step is about."""
        self.parents = np.fromiter(calls.parents, np.int32, len(calls.parents))
        numbers = np.arange(1, self.steps + 1, dtype=np.int32)
        self.entered_at = numbers[np.diff(np.maximum.accumulate(self.rows)) > 0]
        self.left_at = np.zeros_like(self.entered_at)
        np.maximum.at(self.left_at, self.rows[1:], numbers)
        for row in self.rows_to(self.rows.item(-1)):
            if self.values[row] is None:
                self.left_at[row] = NEVER
        self.leaf_steps = self.entered_at[self.entered_at == self.left_at]
        self.cut_steps = self.left_at[list(self.cuts)]
        self.pruned_by_cut = np.cumsum([0, *(cut.unread for cut in self.cuts.values())])
        self.bounds = _bounds(calls)
        self.seconds = perf_counter() - began

    def step(self, search: GameSearch, number: int) -> "DepthFirstStep":
        return DepthFirstStep(search, self, number)

    def event(self, step: int) -> Event:
        row = self.rows.item(step)
        if row == NO_ROW:
            return Event.START
        if step != self.left_at.item(row):
            return Event.ENTER
        if step == self.entered_at.item(row):
            return Event.LEAF
        return Event.CUT if row in self.cuts else Event.RETURN

    def returned(self, row: int) -> Known:
        return Known(self.values[row], self.bounds.get(row, Bound.EXACT))

    def evaluated(self) -> list[str]:
        return [self.names[row] for row in self.rows[self.leaf_steps].tolist()]

    def pruned(self, search: GameSearch) -> list[str]:
        return [name for event in self.events(search) for name in event["pruned"]]

    def events(self, search: GameSearch) -> Iterator[dict[str, Any]]:
        game, moves_of = search.problem, search.moves
        # For each open call: its player, the moves that it has not yet tried, and its window.
        stack: list[tuple[Player, dict[str, Move], Window]] = []
        for step, row in enumerate(self.rows[1:].tolist(), 1):
            event, name, untried = self.event(step), self.names[row], dict[str, Move]()
            if event in (Event.RETURN, Event.CUT):
                _, untried, window = stack.pop()
            else:
                state = stack[-1][1].pop(name).state if stack else game.start
                window = stack[-1][2] if stack else Window()
            known = None if event is Event.ENTER else self.returned(row)
            bounds = {"alpha": as_json(window.alpha), "beta": as_json(window.beta)}
            yield {
                "event": event.value,
                "node": name,
                "depth": len(stack),
                "value": known and as_json(known.value),
                "bound": known and known.bound.value,
                **(bounds if search.prunes else {}),
                "pruned": list(untried),
            }
            if not known:
                stack.append((search.player(state), {m.name: m for m in moves_of(state)}, window))
            elif stack:
                player, untried, window = stack.pop()
                stack.append((player, untried, window.after(search, player, known.value)))


def _bounds(calls: Calls) -> dict[int, Bound]:
    """The rows whose returned value is only a bound.

    A node that returned early has a bound. Any other node is exact if a child with its value is
    exact, and otherwise has the bound of such a child.
    """
    bounds: dict[int, Bound] = {}
    values, parents = calls.values, calls.parents
    if not calls.cuts:
        return bounds
    proved = set[int]()
    for row in reversed(range(len(values))):  # Children come after their parent.
        if row in calls.cuts:
            bounds[row] = OWN_BOUND[calls.cuts[row].player]
        elif row in proved:
            bounds.pop(row, None)
        if row and values[row] is not None and values[row] == values[parents[row]]:
            if row in bounds:
                bounds[parents[row]] = bounds[row]
            else:
                proved.add(parents[row])
    return bounds


class CallNode(Node):
    step: "DepthFirstStep"

    def __init__(self, step: "DepthFirstStep", move: Move, parent: Self | None, row: int) -> None:
        super().__init__(step, move, parent, row)
        if row != NO_ROW:
            self.status = Status.OPEN if step.trace.left_at.item(row) > step.number else Status.DONE
        elif parent and parent.status in (Status.DONE, Status.PRUNED):
            self.status = Status.PRUNED

    @cached_property
    def returned_children(self) -> list[Self]:
        """In the order in which they returned."""
        done = (child for child in self.children if child.status is Status.DONE)
        return sorted(done, key=lambda child: child.row)

    @property
    def returned(self) -> Known:
        return self.step.trace.returned(self.row)

    @cached_property
    def known(self) -> Known | None:  # type: ignore[override]
        """While a node is open, each child that has returned may bound its value."""
        if self.status is Status.DONE:
            return self.returned
        if self.status is not Status.OPEN or not (bound := OWN_BOUND.get(self.player)):
            return None
        children = [child.returned for child in self.returned_children]
        proofs = [each.value for each in children if each.bound in (Bound.EXACT, bound)]
        return Known(self.player.best(proofs), bound) if proofs else None

    @property
    def choice(self) -> Self | None:
        if not self.returned_children or self.player is Player.CHANCE:
            return None
        # The first of equals is chosen. A later one may be a bound that hides a worse value.
        best: Self = self.player.best(self.returned_children, key=lambda c: c.returned.value)
        return best

    def is_bounded_by(self, child: Self) -> bool:
        """Whether what is known of this node comes from that child."""
        known = self.known
        return self.choice is child and known is not None and known.value == child.returned.value

    @property
    def sum_so_far(self) -> Value:
        """For a chance node, the children that have returned, each times its probability."""
        return sum((child.chance or 0) * child.returned.value for child in self.returned_children)


class DepthFirstStep(Step[CallNode]):
    def __init__(self, search: GameSearch, trace: DepthFirstTrace, number: int) -> None:
        super().__init__(search, trace, number)
        self.trace, self.event = trace, trace.event(number)
        self.pruned = int(trace.pruned_by_cut[count_up_to(trace.cut_steps, number)])
        self.root = CallNode(self, self.start, None, 0 if number else NO_ROW)
        names = [trace.names[row] for row in trace.rows_to(trace.rows.item(number))]
        self.path = self.follow(self.root, names[1:]) if number else []

    def rows_under(self, row: int) -> dict[str, int]:
        """The step after a child returns is about the next child, or else about the parent."""
        trace, rows = self.trace, {}
        step = trace.entered_at.item(row) + 1
        while step <= self.number and (child := trace.rows.item(step)) != row:
            rows[trace.names[child]] = child
            step = trace.left_at.item(child) + 1
        return rows

    @cached_property
    def windows(self) -> list[Window]:
        """The window of each node on the path, as it is now."""
        windows, inherited = [], Window()
        for node, below in zip(self.path, [*self.path[1:], None], strict=False):
            window = inherited
            for child in node.returned_children:
                window = window.after(self.search, node.player, child.returned.value, child)
                if child is not below:
                    inherited = window
            windows.append(window)
        return windows
