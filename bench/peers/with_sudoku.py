from sudoku import Sudoku

from bench.timing import Timed, fastest


def _solution(puzzle: str) -> str:
    board = [[int(digit) for digit in puzzle[at : at + 9]] for at in range(0, 81, 9)]
    return "".join(str(digit) for row in Sudoku(3, board=board).solve().board for digit in row)


def solve(puzzles: list[str]) -> Timed:
    return fastest(lambda: [_solution(puzzle) for puzzle in puzzles])
