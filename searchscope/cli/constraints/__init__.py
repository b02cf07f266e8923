"""Commands and output that serve only constraint search."""
