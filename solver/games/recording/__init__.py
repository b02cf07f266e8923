"""Runs a game search, records it, and shows the tree as it stood at any step."""
