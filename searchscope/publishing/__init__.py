"""Writes a site: the app and a Python to run it, as files for a browser."""
