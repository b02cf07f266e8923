from solver.problems.graph.problem import GraphProblem

__all__ = ["GraphProblem"]
