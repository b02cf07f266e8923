from solver.problems.grid.problem import Cell, GridProblem
