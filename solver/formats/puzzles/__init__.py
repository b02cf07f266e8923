"""Sliding-puzzle boards and Sudokus, typed or in files."""
