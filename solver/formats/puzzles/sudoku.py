"""Sudoku puzzles as people paste them: one line, a ruled grid, or cells from a spreadsheet."""

import re
import unicodedata

from solver.errors import InputError
from solver.text.messages import counted, msg

ROWS = [tuple(range(9 * row, 9 * row + 9)) for row in range(9)]
COLUMNS = [tuple(range(column, 81, 9)) for column in range(9)]
BOXES = [tuple(c for c in range(81) if c // 27 * 3 + c % 9 // 3 == box) for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES

_BLANKS = str.maketrans(dict.fromkeys("._*?xX□○〇・·•。", "0"))
_DASH = "[-−–—ー]"
_TITLE = re.compile(r"\s*(#|grid\s*\d+\s*$)", re.IGNORECASE)
RULE = re.compile(rf"[^1-9]*({_DASH}{{2}}|==|[─━═])[^1-9]*")
_SEPARATORS = re.compile(r"""[\s,;:、|!+=/\[\](){}"'\u2500-\u257f\u200b]""")


def read_sudoku(text: str, option: str) -> bytes:
    """The 81 cells in reading order, 0 where empty. A mistake is reported against `option`.

    >>> list(read_sudoku("５３．" + "." * 78, "start")[:4])
    [5, 3, 0, 0]
    """
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").translate(_BLANKS)
    lines = [line for line in text.splitlines() if not _TITLE.match(line)]
    unruled = [line for line in lines if not RULE.fullmatch(line)]
    # A dash may be a grid line or an empty cell. Try each, and keep the closest to 81 cells.
    readings = [
        _fields(unruled),
        _rows(unruled, dash=""),
        _rows(unruled, dash="0"),
        _rows([line for line in lines if "+" not in line], dash="0"),
    ]
    rows = min(filter(None, readings), key=lambda rows: abs(len("".join(rows)) - 81), default=[])
    cells = "".join(rows)
    if stray := re.search("[^0-9]", cells):
        why = msg("“{text}” is not a cell. Use 1 to 9, and 0 or . for an empty cell.")
        raise InputError(option, why.using(text=stray[0]))
    for number, row in enumerate(rows, 1):
        if len(rows) == 9 and len(row) != 9:
            why = counted(
                "Row {row} has {n} cell, not 9. Write 0 or . for an empty cell.",
                "Row {row} has {n} cells, not 9. Write 0 or . for an empty cell.",
                len(row),
            )
            raise InputError(option, why.using(row=number))
    if len(cells) != 81:
        why = msg("A Sudoku has 81 cells, and this has {cells}. Write 0 or . for an empty cell.")
        raise InputError(option, why.using(cells=len(cells)))
    return bytes(map(int, cells))


def write_sudoku(cells: bytes) -> str:
    """Nine lines that are easy to edit."""
    text = "".join(str(digit or ".") for digit in cells)
    return "\n".join(" ".join(re.findall("...", row)) for row in re.findall(".{9}", text))


def _rows(lines: list[str], dash: str) -> list[str]:
    return [row for line in lines if (row := _SEPARATORS.sub("", re.sub(_DASH, dash, line)))]


def _fields(lines: list[str]) -> list[str]:
    """The rows of a table in which an empty cell is an empty field. No rows, if it is not one."""
    for delimiter in "\t,;|":
        framed = [line.strip()[1:-1] for line in lines] if delimiter == "|" else lines
        table = [
            [field.strip(' "') or "0" for field in line.split(delimiter)]
            for line in framed
            if delimiter in line
        ]
        fields = [field for row in table for field in row]
        whole = len(table) >= sum(bool(line.strip()) for line in lines)
        if whole and len(fields) == 81 and all(re.fullmatch("[0-9]", each) for each in fields):
            return ["".join(row) for row in table]
    return []
