"""The river's banks, with its state space below them."""
