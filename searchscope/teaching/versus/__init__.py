"""Try it, for games: a visitor plays against a search."""
