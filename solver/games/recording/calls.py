"""Runs a depth-first game search on a stack of its own, and records each call and return."""

from collections.abc import Iterator
from itertools import count
from operator import length_hint
from time import perf_counter
from typing import Any, NamedTuple

from solver.games.algorithms.minimax import Call, Recursion
from solver.games.game import Move, Player
from solver.games.recording.base import NO_ROW
from solver.games.values import Value
from solver.progress import Watcher
from solver.recording import Limit


class Cut(NamedTuple):
    player: Player
    unread: int
    """How many children it passed over."""


class Calls(NamedTuple):
    rows: list[int]
    """The row that each step entered or returned from, starting with step 1."""
    names: list[str]
    parents: list[int]
    values: list[Any]
    """What each row's call returned, or None if it has not returned."""
    cuts: dict[int, Cut]
    """The rows that returned early."""
    estimates_read: int
    stopped_by: Limit | None


def record_calls(search: Any, progress: Watcher | None) -> Calls:
    """`search` has the three methods of `Minimax`. Each pass of the loop takes one step."""
    game, moves_of, player_of, horizon = search.problem, search.moves, search.player, search.horizon
    methods = {player: getattr(search, f"{player}_value") for player in Player}
    max_steps, deadline = search.rules.max_steps, perf_counter() + float(search.rules.max_seconds)
    rows: list[int] = []
    names, parents, values, cuts = list[str](), list[int](), list[Any](), dict[int, Cut]()
    stack: list[tuple[int, Recursion, Player, Iterator[Move]]] = []
    call: Call | None = (Move(game.start_name, game.start),)
    answer: Value | None = None
    estimates_read, stopped_by = 0, None
    for taken in count():
        if taken == max_steps or perf_counter() > deadline:
            stopped_by = Limit.STEPS if taken == max_steps else Limit.SECONDS
            break
        if progress and not taken % 256:
            progress(taken)
        if call:
            row, (name, state, _) = len(names), call[0]
            names.append(name)
            parents.append(stack[-1][0] if stack else NO_ROW)
            if not (moves := moves_of(state)):
                answer = game.value(state)
            elif len(stack) == horizon:
                answer, estimates_read = search.value_at_horizon(state), estimates_read + 1
            else:
                answer, player, unread = None, player_of(state), iter(moves)
                stack.append((row, methods[player](state, unread, *call[1:]), player, unread))
            values.append(answer)
        else:
            row, _, player, unread = stack.pop()
            values[row] = answer
            if left := length_hint(unread):
                cuts[row] = Cut(player, left)
        rows.append(row)
        if not stack:
            break
        try:
            call = stack[-1][1].send(answer)  # type: ignore[arg-type]
        except StopIteration as returned:
            call, answer = None, returned.value
    return Calls(rows, names, parents, values, cuts, estimates_read, stopped_by)
