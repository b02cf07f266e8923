"""Runs a depth-first game search on a stack of its own, and records each call and return."""

from collections.abc import Iterator
from itertools import chain
from operator import length_hint
from time import perf_counter
from typing import Any, NamedTuple

from solver.games.algorithms.minimax import Call, Recursion
from solver.games.game import Move, Player
from solver.games.recording.base import NO_ROW
from solver.games.rules import Rules
from solver.games.values import Value
from solver.progress import Watcher
from solver.recording import Limit

_BATCH = 32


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


def _batches(rules: Rules, progress: Watcher | None) -> Iterator[range]:
    """The steps that the limits allow. Reading the clock at every step would slow the search."""
    deadline = perf_counter() + float(rules.max_seconds)
    for taken in range(0, rules.max_steps, _BATCH):
        if perf_counter() > deadline:
            return
        if progress and not taken % (8 * _BATCH):
            progress(taken)
        yield range(taken, min(taken + _BATCH, rules.max_steps))


def record_calls(search: Any, progress: Watcher | None) -> Calls:
    """`search` has the three methods of `Minimax`. Each pass of the loop takes one step."""
    moves_of, player_of, value_of = search.moves, search.problem.player, search.problem.value
    horizon, prunes = search.horizon, search.prunes
    methods = {player: getattr(search, f"{player}_value") for player in Player}
    rows, names, parents, values = list[int](), list[str](), list[int](), list[Any]()
    cuts, estimates_read, stopped_by = dict[int, Cut](), 0, None
    # The innermost open call is kept in these variables, and its callers on the stack.
    row: int = NO_ROW
    recursion: Any = None
    player: Any = None
    unread: Iterator[Move] = iter(())
    stack: list[tuple[int, Recursion, Player, Iterator[Move]]] = []
    call: Call | None = (Move(search.problem.start_name, search.problem.start),)
    answer: Value | None = None
    for _ in chain.from_iterable(_batches(search.rules, progress)):
        if call:
            entered, move = len(names), call[0]
            rows.append(entered)
            names.append(move.name)
            parents.append(row)
            if not (moves := moves_of(state := move.state)):
                answer = value_of(state)
            elif len(stack) == horizon:
                answer, estimates_read = search.value_at_horizon(state), estimates_read + 1
            else:
                stack.append((row, recursion, player, unread))
                row, answer = entered, None
                player, unread = player_of(state), iter(moves)
                if len(call) == 1:  # A call with a * is slower, even if it unpacks nothing.
                    recursion = methods[player](state, unread)
                else:
                    recursion = methods[player](state, unread, *call[1:])
            values.append(answer)
        else:
            rows.append(row)
            values[row] = answer
            if prunes and (left := length_hint(unread)):
                cuts[row] = Cut(player, left)
            row, recursion, player, unread = stack.pop()
        if not stack:
            break
        try:
            call = recursion.send(answer)
        except StopIteration as returned:
            call, answer = None, returned.value
    else:
        stopped_by = Limit.STEPS if len(rows) == search.rules.max_steps else Limit.SECONDS
    return Calls(rows, names, parents, values, cuts, estimates_read, stopped_by)
