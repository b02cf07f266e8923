"""Sliding-puzzle boards as people type them."""

import re
import unicodedata
from itertools import chain
from typing import NamedTuple

from solver.errors import InputError
from solver.text.messages import excerpt, msg

MAX_CELLS = 25

_BLANKS = str.maketrans(dict.fromkeys("_□*xX", "0"))
_ROW_BREAK = re.compile(r"[\r\n/]+|\]\s*,?\s*\[")
_SEPARATORS = re.compile(r"[\s,;、|/\[\]()\ufeff]+")


class TypedBoard(NamedTuple):
    tiles: bytes
    width: int | None
    """The length of its rows, if it was typed in rows."""


def read_board(text: str, option: str) -> TypedBoard:
    """Read a board, reporting a mistake against `option`.

    >>> list(read_board("1 2\\n3 _", "start").tiles)
    [1, 2, 3, 0]
    """
    text = re.sub("_+", "_", unicodedata.normalize("NFKC", text)).translate(_BLANKS)
    lines = _ROW_BREAK.split(text.strip())
    if len(lines) == 1:  # On one line, semicolons separate rows. On several, they separate cells.
        lines = text.split(";")
    rows = [words for row in lines if (words := _SEPARATORS.sub(" ", row).split())]
    for word in chain(*rows):
        if not re.fullmatch("[0-9]+", word):
            why = msg("“{word}” is not a tile. Use numbers, and 0 or _ for the blank.")
            raise InputError(option, why.using(word=excerpt(word)))
    # With up to ten cells every tile is one digit, so separators can be ignored.
    lengths = [len(word) for word in chain(*rows)]
    if sum(lengths) <= 10 and len(lengths) < 9:
        rows = [list("".join(row)) for row in rows]
    words = list(chain(*rows))
    if any(len(word) > 2 for word in words):
        why = msg("That is too many digits for a 3×3 board. On a larger one, separate the tiles.")
        raise InputError(option, why)
    tiles = [int(word) for word in words]
    if not 4 <= len(tiles) <= MAX_CELLS:
        why = msg("A board has 4 to {most} cells, and this has {cells}.", most=MAX_CELLS)
        raise InputError(option, why.using(cells=len(tiles)))
    _check_each_tile_once(tiles, option)
    in_rows = len(rows) > 1 and len(rows[0]) > 1 and len({len(row) for row in rows}) == 1
    return TypedBoard(bytes(tiles), len(rows[0]) if in_rows else None)


def _check_each_tile_once(tiles: list[int], option: str) -> None:
    missing = sorted(set(range(len(tiles))) - set(tiles))
    if not missing:
        return
    lacks = msg("tile {tile}", tile=missing[0]) if missing[0] else msg("the blank (0 or _)")
    if twice := [tile for tile in tiles if tiles.count(tile) > 1]:
        why = msg("{tile} appears more than once, and {lacks} is missing.", tile=twice[0])
    else:
        why = msg("There are {cells} cells, and {lacks} is missing.", cells=len(tiles))
    raise InputError(option, why.using(lacks=lacks))
