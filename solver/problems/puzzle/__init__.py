from solver.problems.puzzle.problem import Board, Puzzle
