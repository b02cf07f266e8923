"""A square grid as a graph. A cell is y × side + x, the start is 0 and the goal is the last."""


def edges(rows: list[str]) -> list[tuple[int, int]]:
    side, cells = len(rows), "".join(rows)
    across = [(cell - 1, cell) for cell in range(len(cells)) if cell % side]
    down = [(cell - side, cell) for cell in range(side, len(cells))]
    return [(a, b) for a, b in sorted(across + down) if cells[a] == cells[b] == "."]


def distances(rows: list[str]) -> list[int]:
    """From each cell to the goal, were there no walls."""
    to_edge = range(len(rows))[::-1]
    return [down + across for down in to_edge for across in to_edge]
