"""Sliding tiles by hand. A move is the number of the tile that slides."""

from functools import partial

from searchscope.explorer.host import Host
from searchscope.scenes.base import Picture
from searchscope.teaching.try_it.base import Advice, Illegal, TryIt, Turn
from solver import solve
from solver.problems.puzzle import Board, Puzzle
from solver.problems.puzzle.ranking import MAX_RANKED, DepthTable, depth_table
from solver.text.messages import excerpt, msg


def distances_to_goal(puzzle: Puzzle, host: Host) -> DepthTable | None:
    """None if the puzzle has too many boards to list, or moves of the user's own."""
    if len(puzzle.goal) > MAX_RANKED or not puzzle.as_shipped:
        return None
    key = ("depths", puzzle.goal, puzzle.width)
    return host.wait_for(key, partial(depth_table, puzzle.goal, puzzle.width, puzzle))


def _by_patterns(start: str, goal: str, width: int) -> Advice:
    verdict = solve(Puzzle(start, goal, width, "patterns"), algorithm="idastar").verdict
    if path := verdict.path:
        return Advice(path.moves, *path.states[1:2])
    return Advice(None, gave_up=verdict.outcome == "stopped")


class PuzzleByHand(TryIt):
    kind = "puzzle"
    instructions = msg("Click a tile beside the blank to slide it.")
    problem: Puzzle

    def after(self, state: Board, move: str) -> Board:
        for board, _ in self.problem.moves(state):
            if str(board[state.index(0)]) == move:
                return board
        raise Illegal(msg("Tile {tile} is not beside the blank.", tile=excerpt(move)))

    def advice(self, state: Board) -> Advice | None:
        if (distances := distances_to_goal(self.problem, self.host)) is None:
            puzzle = self.problem
            boards = (puzzle.name(state), puzzle.name(puzzle.goal), puzzle.width)
            return self.host.poll(("advice", boards), partial(_by_patterns, *boards), wait=0.3)
        if state not in distances:
            return Advice(None)
        onward = [board for board, _ in self.problem.moves(state)]
        return Advice(distances[state], min(onward, key=distances.__getitem__))

    def draw(self, turn: Turn) -> Picture:
        values = {
            **self.scene.board(self.focus(turn)),
            "turn": turn,
            "goal": self.scene.small(self.problem.goal),
            "hinted": turn.hinted and turn.hinted[turn.state.index(0)],
        }
        return Picture("problems/puzzle/try_it.html", values)
