"""A faster IDA* for the puzzle with pattern databases, which records only its first steps.

It takes the same nodes in the same order as `algorithms/deepening.py`, and tests check that.
It is faster because a move changes one index of each split, so h is updated and not recomputed.
"""

import sys
from collections.abc import Collection, Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any

from solver.algorithms import GoalTest, Repeats, SuccessorOrder
from solver.algorithms.base import Algorithm, fastest_version
from solver.algorithms.deepening import IDAStar
from solver.problems.puzzle.patterns import INDEX_MASK, Patterns
from solver.problems.puzzle.problem import Puzzle
from solver.progress import Watcher
from solver.recording import Limit, Trace
from solver.recording.abridged import AbridgedTrace, Overview, RoundSummary

RECORDED_STEPS = 1_000
PAUSE_EVERY = 4096
NO_BOUND = sys.maxsize
_RULES_FOLLOWED = (GoalTest.EXPAND, Repeats.PATH, SuccessorOrder.LISTED)


class FastIDAStar(IDAStar):
    problem: Puzzle

    def record(self, progress: Watcher | None = None) -> Trace:
        rules = self.rules
        if rules.max_steps is not None and rules.max_steps <= RECORDED_STEPS:
            return super().record(progress)
        opening = IDAStar(self.problem, replace(rules, max_steps=RECORDED_STEPS)).record(progress)
        if opening.stopped_by != Limit.STEPS:
            return opening
        began, overview, limit = perf_counter() - opening.seconds, Overview(), Limit.STEPS
        for _ in _search(self.problem, rules.max_steps, overview):
            # The fast loop starts again from step 0, and must get past the recorded steps.
            if overview.steps > RECORDED_STEPS and perf_counter() - began > rules.max_seconds:
                limit = Limit.SECONDS
                break
            if progress:
                progress(overview.steps)
        stopped_by = None if overview.path else limit
        return AbridgedTrace(opening, overview, stopped_by, perf_counter() - began)


@fastest_version.register
def _choose(puzzle: Puzzle, search: Algorithm, given: Collection[str]) -> Algorithm:
    rules = search.rules
    applies = (
        type(search) is IDAStar
        and (rules.goal_test, rules.repeats, rules.successors) == _RULES_FOLLOWED
        and not search.space().reason_to_cut
        and puzzle.patterns
        and puzzle.soundness  # This is None if a user has changed the moves or the heuristic.
        and not puzzle.obstacle()
    )
    if not applies:
        return search
    # The default limit on steps is there to bound the trace, so only time limits this search.
    return FastIDAStar(puzzle, rules if "max_steps" in given else replace(rules, max_steps=None))


def _slides(patterns: Patterns, neighbours: list[list[int]]) -> list[dict[int | None, Any]]:
    """A table of moves, indexed by the blank's cell and then the cell that it came from.

    The moves are in reverse order, for a stack. Each is a cell, with the changes to the board and
    the pattern indexes for every tile that could be in that cell.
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


def _search(puzzle: Puzzle, max_steps: int | None, overview: Overview) -> Iterator[None]:
    """Yields now and then, with `overview` up to date. The puzzle must be solvable."""
    start, goal, neighbours = puzzle.start, puzzle.goal, puzzle.neighbours
    patterns = puzzle.patterns
    assert patterns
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
                    continue  # It is cut and is not the next bound, so skip the second look-up.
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
