"""Readers and writers of the file formats that describe a problem."""
