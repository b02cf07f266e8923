"""Reads a grid in any supported format, and reports how it was interpreted."""

from dataclasses import dataclass

from solver.errors import InputError
from solver.formats.grids import grid
from solver.formats.grids.maze import looks_like_maze, read_maze
from solver.formats.reading import Accounted, Source, blaming, fault, some_of
from solver.options import OptionName
from solver.text.messages import Message, msg


@dataclass
class GridReading(Accounted):
    rows: list[str]
    options: dict[str, str]
    """The options that the file sets: the moves, or a start or goal that no letter marks."""

    @property
    def summary(self) -> Message:
        summary = msg("A grid of {width:,} × {height:,} cells.")
        return summary.using(width=len(self.rows[0]), height=len(self.rows))


def _read_drawn(source: Source, goal_given: bool) -> GridReading:
    maze = read_maze(source)
    if len(maze.goals) > 1:
        if not goal_given:
            why = msg("The maze marks {n:,} goals: {cells}. Choose one with “{option}”.")
            cells = some_of(f"({cell})" for cell in maze.goals)
            option = OptionName("goal", msg("To"))
            raise InputError("goal", why.using(n=len(maze.goals), cells=cells, option=option))
        note = msg("The maze marks {n:,} goals, and only the one chosen is searched for.")
        source.account.note(note.using(n=len(maze.goals)))
    # The courses that draw their mazes this way allow no diagonal moves.
    return GridReading(maze.rows, {"moves": "4"}, account=source.account)


def read_grid_file(
    source: Source, wall: str | None = None, goal_given: bool = False
) -> GridReading:
    if len(source.text) > grid.MAX_CHARACTERS:
        raise fault(grid.TOO_LARGE)
    try:
        rows = grid.read_rows(source, wall)
    except InputError:
        if not looks_like_maze(source):
            raise
        if wall is not None:
            raise InputError(grid.WALL_DIGIT.name, grid.NOT_BINARY) from None
        return _read_drawn(source, goal_given)
    return GridReading(rows, grid.read_ends(source.text), account=source.account)


def read_grid(text: str, option: str) -> list[str]:
    """The rows of a grid that is given as text. A mistake is reported against `option`."""
    with blaming(option):
        return read_grid_file(Source(text)).rows
