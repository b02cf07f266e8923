"""simpleai brings no puzzle, so it gets one with its moves and distances in tables."""

from operator import getitem

from simpleai.search import SearchProblem, astar

from bench.timing import Timed, fastest

CELLS = range(9)
APART = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in CELLS] for a in CELLS]
BESIDE = [[b for b in CELLS if APART[a][b] == 1] for a in CELLS]
FROM_HOME = [[0, *APART[cell][:8]] for cell in CELLS]
GOAL = bytes([*range(1, 9), 0])


class EightPuzzle(SearchProblem):  # type: ignore[misc]
    def actions(self, state: bytes) -> list[int]:
        return BESIDE[state.index(0)]

    def result(self, state: bytes, action: int) -> bytes:
        board = bytearray(state)
        board[state.index(0)], board[action] = state[action], 0
        return bytes(board)

    def is_goal(self, state: bytes) -> bool:
        return state == GOAL

    def heuristic(self, state: bytes) -> int:
        return sum(map(getitem, FROM_HOME, state))


def manhattan(tiles: list[int]) -> Timed:
    return fastest(lambda: astar(EightPuzzle(bytes(tiles)), graph_search=True).cost)
