from solver.problems.graph.problem import GraphProblem
