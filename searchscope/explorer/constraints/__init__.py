"""A step of a constraint search, as the page shows it."""
