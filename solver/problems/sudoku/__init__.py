from solver.problems.sudoku.problem import Grid, Sudoku

__all__ = ["Grid", "Sudoku"]
