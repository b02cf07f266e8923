"""Readers of the graph formats that are not tables."""
