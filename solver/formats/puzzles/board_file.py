"""Files of sliding-puzzle boards, with a size line, comments, a goal, or many boards."""

import math
import re
from typing import NamedTuple

from solver.errors import InputError
from solver.formats.files import NUMBER
from solver.formats.puzzles.board import MAX_CELLS, read_board
from solver.formats.puzzles.collection import ROLE, PuzzleReading, choose, titled_groups
from solver.formats.reading.account import OF_SIZE, fault
from solver.formats.reading.source import Lines, Source, check_line_count
from solver.text.messages import msg

MAX_LINES = 100_000

_RULE = re.compile(r"[\s+|\u2500-\u257f]*+[-=\u2500-\u257f]{3}[-=+|\s\u2500-\u257f]*+")
_ROW_BREAK = re.compile(r"/|[\])]\s*+,?\s*+[\[(]")
_BLANK = re.compile(r"(?<![\w.])(?:-1|-|None|null)(?![\w.])|_++|\.(?!0\b)|[□*?xXbBeE]")
_BETWEEN_TILES = re.compile(r"""[-\s,;:、|\[\](){}"'\u2500-\u257f]++""")
_SIZE = re.compile(r"\W*+(\d{1,2})(?:\.0)?(?:[\s,;x×]++(\d{1,2})(?:\.0)?)?\W*+")


class _Board(NamedTuple):
    lines: Lines
    is_goal: bool = False


def _tiles(row: str) -> list[str]:
    """A row's tiles, with 0 for the blank. One-digit tiles may be run together, as in 152."""
    words = _BETWEEN_TILES.sub(" ", _BLANK.sub("0", re.sub(r"(?<=\d)\.0++\b", "", row))).split()
    return list(words[0]) if len(words) == 1 and 2 < len(words[0]) <= 10 else words


def _board_field(line: str) -> str:
    """In a table of boards, the cell that holds the tiles."""
    fields = re.split(r'\t|;|,(?=")|(?<="),', line)
    return next((field for field in fields if len(_tiles(field)) >= 9), line)


def _rows(lines: Lines) -> list[list[str]]:
    parts = (row for _, line in lines for row in _ROW_BREAK.split(_board_field(line)))
    rows = [tiles for row in parts if (tiles := _tiles(row))]
    if len(rows) < 2 or any("0" in row for row in rows):
        return rows
    # With no blank written, it may be an empty cell of a table.
    cells = [re.split(r"[,;\t|]", line.strip(" ").removeprefix("|")) for _, line in lines]
    filled = [at for row in cells for at, cell in enumerate(row) if cell.strip()]
    span = range(min(filled), max(filled) + 1)
    table = [[(row[at].strip() if at < len(row) else "") or "0" for at in span] for row in cells]
    return table if len(span) > 1 else rows


def _has_each_tile_once(tiles: list[str]) -> bool:
    return {tile.lstrip("0") for tile in tiles} == {"", *map(str, range(1, len(tiles)))}


def _flat(rows: list[list[str]]) -> list[str]:
    return [tile for row in rows for tile in row]


def _split(lines: Lines) -> list[Lines]:
    """Split lines into boards. Each board has one blank, and all have the same number of lines."""
    boards = sum(_flat(_rows([line])).count("0") for line in lines)
    if boards < 2 or all(len(_tiles(_board_field(line))) >= 9 for _, line in lines[1:2]):
        return [[line] for line in lines] if boards > 1 else [lines]
    if len(lines) % boards == 1 and _SIZE.fullmatch(lines[0][1]):  # A count of the boards.
        return [lines[:1], *_split(lines[1:])]
    size = max(1, round(len(lines) / boards))
    # Detection reads only the start of a long collection, which may end inside a board.
    if (len(lines) % boards and boards < 10) or len(_flat(_rows(lines[:size]))) < 6:
        return [lines]
    return [lines[at : at + size] for at in range(0, len(lines), size)]


def _boards(source: Source) -> list[_Board]:
    boards = []
    for title, lines in titled_groups(source):
        source.account.use(number for number, _ in lines)
        is_goal = bool((role := ROLE.search(title)) and role["goal"])
        lines = [line for line in lines if not _RULE.fullmatch(line[1]) and _tiles(line[1])]
        for part in _split(lines) if lines else ():
            if len(part) == 1 and _SIZE.fullmatch(part[0][1]):
                source.account.leave_out([part[0][0]], OF_SIZE)
            else:
                boards.append(_Board(part, is_goal))
    # If every board is marked as a goal, the title only mentioned the word.
    return [_Board(board.lines) for board in boards] if all(b.is_goal for b in boards) else boards


def _without_size(lines: Lines, source: Source) -> list[list[str]]:
    """A board's rows, without a size on a line above them or a number in front of them."""
    rows = _rows(lines)
    if _has_each_tile_once(_flat(rows)):
        return rows
    after_first = rows[0][1:] if len(rows) == 1 else []
    if _has_each_tile_once(after_first) and math.isqrt(len(after_first)) ** 2 == len(after_first):
        note = msg("Line {line}: the first number, {number}, is not a tile.")
        source.account.note(note.using(line=lines[0][0], number=rows[0][0][:20]))
        return [after_first]
    if len(lines) > 1 and (size := _SIZE.fullmatch(lines[0][1])):
        height, width = map(int, size.groups(size[1]))
        tiles = _flat(below := _rows(lines[1:]))
        if len(tiles) in (height * width, height + 1):  # The size of an 8-puzzle may be 3 or 8.
            in_rows = [tiles[at : at + width] for at in range(0, len(tiles), width or 1)]
            return in_rows if size[2] and len(below) == 1 else below
        if not size[2] and len(below[0]) > 1:
            why = msg("The size is {size}, but the board has {cells} cells.", size=height)
            raise fault(why.using(cells=len(tiles)), lines[0][0])
    return rows


def _read(board: _Board, source: Source) -> tuple[str, int, int]:
    """The board as the `start` option takes it, with its width and height."""
    if len(board.lines) > 2 * MAX_CELLS:
        why = msg("A board has 4 to {most} cells, and this has {cells}.", most=MAX_CELLS)
        raise fault(why.using(cells=len(_flat(_rows(board.lines)))), board.lines[0][0])
    rows = _without_size(board.lines, source)
    try:
        tiles, width = read_board("/".join(map(",".join, rows)), "file")
    except InputError as error:
        raise fault(error.message, board.lines[0][0]) from None
    if any(_board_field(line) != line for _, line in board.lines):
        source.account.note(msg("Only the tiles on the board's line were read."))
    width = width or math.isqrt(len(tiles))
    if len(tiles) == width * width:
        return ("," if len(tiles) > 9 else "").join(map(str, tiles)), width, width
    return "/".join(map(",".join, rows)), width, len(tiles) // width


def looks_like_board(opening: Source) -> bool:
    boards = _boards(opening)
    in_boards = {number for board in boards for number, _ in board.lines}
    skipped = (line for number, line in opening.joined_lines if number not in in_boards)
    # Count the skipped lines with numbers: a matrix row with “inf” is mistaken for a title.
    with_numbers = sum(bool(re.match(r"[^#%/]*\d[^#%/\d]+\d", line[:200])) for line in skipped)
    rows = [_tiles(line) for board in boards for _, line in board.lines]
    if len(boards) > 3 and all(at < len(row) and row[at] == "0" for at, row in enumerate(rows)):
        return False  # The blanks run down the diagonal, as in a table of distances.
    first = [_is_nearly_a_board(board.lines, opening) for board in boards[:3]]
    return 2 * sum(first) > len(first) and with_numbers <= len(boards)


def _is_nearly_a_board(lines: Lines, opening: Source) -> bool:
    """Whether nearly every number is used exactly once, which is rare in an edge list."""
    if len(lines) > 2 * MAX_CELLS:
        return False
    try:
        rows = _without_size(lines, opening)
    except InputError:
        rows = _rows(lines[1:])
    tiles = _flat(rows)
    if len(tiles) in (9, 16, 25) and all(map(str.isdecimal, tiles)):
        fitting = {tile.lstrip("0") for tile in tiles} & {"", *map(str, range(1, len(tiles) + 1))}
        may_be_costs = "" not in fitting and lines[-1][1].strip().isdecimal()
        return len(fitting) >= len(tiles) - 1 and not may_be_costs
    has_size_line = len(rows) < len(lines)
    is_board = 4 <= len(tiles) <= MAX_CELLS and _has_each_tile_once(tiles)
    return is_board and (len(rows[0]) > 2 or has_size_line)


def read_board_file(source: Source, number: int | None = None) -> PuzzleReading:
    check_line_count(len(source.lines), MAX_LINES)
    everything = _boards(source)
    boards, goals = [b for b in everything if not b.is_goal], [b for b in everything if b.is_goal]
    if len(boards) == 2 and not goals and number is None:
        goals = [boards.pop()]
        note = msg("The second board was taken for the goal. If it is not, choose with “{option}”.")
        source.account.note(note.using(option=NUMBER.named))
    chosen = choose(boards, number, source, msg("No board was found. Write its tiles in rows."))
    if len(goals) not in (0, 1, len(boards)):
        raise fault(msg("It is not clear which goal belongs to which board."), goals[1].lines[0][0])
    start, width, height = _read(chosen, source)
    options = {"start": start}
    if goals:
        goal = goals[(number or 1) - 1] if len(goals) > 1 else goals[0]
        options["goal"], _, _ = _read(goal, source)
    summary = msg("A sliding puzzle of {width} × {height} cells.", width=width, height=height)
    count = sum(not board.is_goal for board in everything)
    return PuzzleReading(summary, options, count, account=source.account)
