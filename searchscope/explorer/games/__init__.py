"""A step of a game search as the page shows it."""
