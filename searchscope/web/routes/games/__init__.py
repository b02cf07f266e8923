"""The pages that serve only game search."""
