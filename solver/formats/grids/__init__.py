"""Grids and mazes, typed or in files."""
