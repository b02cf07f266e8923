"""Lessons, practice and worksheets, as their pages show them."""
