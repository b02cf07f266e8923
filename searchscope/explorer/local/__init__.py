"""A step of a local search, as the page shows it."""
