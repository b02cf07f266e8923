"""Reads a trace: any one step of it, and the verdict on what it proves."""
