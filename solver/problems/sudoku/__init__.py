from solver.problems.sudoku.problem import Grid, Sudoku
