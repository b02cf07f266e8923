from solver.problems.puzzle.problem import Board, Puzzle

__all__ = ["Board", "Puzzle"]
