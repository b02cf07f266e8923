"""Constraint satisfaction: variables, their domains, and searches for a solution."""
