"""The pages that serve only constraint search."""
