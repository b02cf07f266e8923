"""Local search: it keeps one state, and moves from that to a neighbour."""
