"""A run as files that stand on their own: a picture, a table, slides and a player."""
