"""Tries a student's search on seeded graphs, and shrinks and explains a failure."""
