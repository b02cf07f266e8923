"""Game trees that are written out in full: their text, their generator and their orders."""
