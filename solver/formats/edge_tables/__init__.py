"""Graphs written as tables: edge lists and adjacency matrices."""
