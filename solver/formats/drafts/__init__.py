"""A reader returns a `Draft` of a graph. These modules choose its costs, directions and layout."""
