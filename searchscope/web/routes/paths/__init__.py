"""The tools that serve only path search."""
