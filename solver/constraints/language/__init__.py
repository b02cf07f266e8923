"""Reads a typed constraint problem. Nothing in it is ever run as Python."""
