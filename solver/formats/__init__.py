"""Ways to write a problem down, one format a file."""
