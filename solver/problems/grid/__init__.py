from solver.problems.grid.problem import Cell, GridProblem

__all__ = ["Cell", "GridProblem"]
