"""What every reader shares: a file's text, its rows, its numbers and the account of its lines."""
