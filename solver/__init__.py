"""State-space search that records every step and says what its answer proves."""

from solver.audit import Audit, audit_heuristic
from solver.errors import InputError
from solver.problem import Problem
from solver.run import Run, solve

__all__ = ["Audit", "InputError", "Problem", "Run", "audit_heuristic", "solve"]
