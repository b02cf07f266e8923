"""Commands and output that serve only game search."""
