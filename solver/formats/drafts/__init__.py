"""A reader gives a draft of a graph. These choose its costs, directions and positions."""
