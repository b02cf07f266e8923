"""Code shared by the readers: a file's text, its rows, its numbers, and which lines were used."""
