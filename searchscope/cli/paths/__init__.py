"""The commands and output that belong to path search."""
