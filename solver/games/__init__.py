"""Game search. To see how it works, start in `algorithms/minimax.py`."""
