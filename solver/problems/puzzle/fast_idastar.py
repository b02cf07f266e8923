"""IDA* on the puzzle with pattern databases, recording nothing.

It takes the same nodes in the same order as `algorithms/deepening.py`, and tests hold it to that.
It is quicker because a move changes one index of each split, so h is updated and not recomputed.
"""

import sys
from collections.abc import Iterator
from typing import Any

from solver.problems.puzzle.patterns import INDEX_MASK, Patterns
from solver.recording.abridged import Overview, RoundSummary

PAUSE_EVERY = 4096
NO_BOUND = sys.maxsize


def _slides(patterns: Patterns, neighbours: list[list[int]]) -> list[dict[int | None, Any]]:
    """By the blank's cell and the cell it came from: the onward moves, last first.

    A move is a cell and, for each tile that may be in it, all that sliding that tile changes.
    """
    cells = range(len(neighbours))

    def changes(tile: int, cell: int, blank: int) -> list[Any]:
        found: list[Any] = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0]))]
        for split, tables in zip(patterns.splits, patterns.tables(), strict=True):
            for group, (table, shift) in zip(split.groups, tables, strict=True):
                if tile in group.tiles:
                    change = split.terms[blank][tile] - split.terms[cell][tile]
                    found += table, shift, change >> shift, change
        return found

    slides = []
    for blank, beside in enumerate(neighbours):
        moves = [(cell, [changes(tile, cell, blank) for tile in cells]) for cell in beside[::-1]]
        slides.append({back: [m for m in moves if m[0] != back] for back in (None, *beside)})
    return slides


def search(
    start: bytes,
    goal: bytes,
    neighbours: list[list[int]],
    patterns: Patterns,
    max_steps: int | None,
    overview: Overview,
) -> Iterator[None]:
    """The start must be able to reach the goal."""
    slides, branches, mask = _slides(patterns, neighbours), list(map(len, neighbours)), INDEX_MASK
    codes = [split.code(start) for split in patterns.splits]
    sums = [sum(parts.values()) for parts in patterns.parts(start)]
    root: tuple[Any, ...] = (start, start.index(0), None, 0, *codes, *sums)
    bound = max(sums)
    while True:
        allowed = NO_BOUND if max_steps is None else max_steps - overview.steps
        overview.rounds.append(RoundSummary(bound))
        stack, least_cut = [root], NO_BOUND
        path: dict[bytes, None] = {}
        steps = generated = pause_at = 0
        peak = 1
        while stack:
            if steps == pause_at:
                overview.rounds[-1] = RoundSummary(bound, steps, steps, generated, peak)
                overview.waiting = len(stack)
                if steps == allowed:
                    return
                yield
                pause_at = min(steps + PAUSE_EVERY, allowed)
            steps += 1
            board, blank, back, g, code_a, code_b, sum_a, sum_b = stack.pop()
            while len(path) > g:
                path.popitem()
            path[board] = None
            if not sum_a and board == goal:
                overview.rounds[-1] = RoundSummary(bound, steps, steps - 1, generated, peak)
                overview.path, overview.waiting = list(path), len(stack)
                return
            generated += branches[blank]
            g += 1
            for cell, by_tile in slides[blank][back]:
                swap, a, shift_a, step_a, add_a, b, shift_b, step_b, add_b = by_tile[board[cell]]
                index = code_a >> shift_a & mask
                h_a = sum_a - a[index] + a[index + step_a]
                if g + h_a >= least_cut:
                    continue  # Whatever the reflection says, it is cut and is not the next bound.
                index = code_b >> shift_b & mask
                h_b = sum_b - b[index] + b[index + step_b]
                f = g + (h_a if h_a > h_b else h_b)
                if f >= least_cut or (after := board.translate(swap)) in path:
                    continue
                if f > bound:
                    least_cut = f
                else:
                    stack.append((after, cell, blank, g, code_a + add_a, code_b + add_b, h_a, h_b))
            if len(stack) > peak:
                peak = len(stack)
        overview.rounds[-1] = RoundSummary(bound, steps, steps, generated, peak)
        bound = least_cut
