"""Packs files as parts for a browser's Python, on behalf of a site or a server."""
