"""Changes to a typed graph that keep its comments and its order."""
