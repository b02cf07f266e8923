"""The rows and cells of a CSV, TSV or space-separated file."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from solver.formats.draft import check_size, fault
from solver.graph import MOST_EDGES
from solver.messages import msg

_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?$', re.IGNORECASE | re.MULTILINE)
_SPARE_ROWS = 50
"""For titles, a header and notes."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def delimiter_of(text: str) -> str:
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = (match[0] for match in re.finditer(r"(?m)^[^#%\n].*", text))
    sample = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in islice(lines, 200)]
    # Earlier marks win ties, since later ones also turn up inside cells.
    counts = {mark: sum(mark in line for line in sample) for mark in "\t;,|，、"}
    most = max(counts.values())
    if sum(" " in line for line in sample) > 2 * most:
        return " "
    return next(mark for mark, n in counts.items() if n >= 0.8 * most)


def read_rows(text: str, delimiter: str) -> list[Row]:
    """The rows that hold anything, without the empty columns to their left and right."""
    filled = islice(re.finditer(r"\w.*", text), MOST_EDGES + _SPARE_ROWS + 1)
    check_size(edges=sum(1 for _ in filled) - _SPARE_ROWS)
    lines = io.StringIO(_EXCEL_HINT.sub("", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            joined = "".join(cells)
            if "\n" in joined and (joined.count("\n") > 3 or joined.endswith("\n")):
                raise fault(msg("A quotation mark is not closed."), line)
            cells = [" ".join(cell.split()) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise fault(msg("A cell is too long. A quotation mark may not be closed."), line) from None
    check_size(edges=len(rows) - _SPARE_ROWS)
    wide = [row for row in rows if row.filled > 1]
    margin = min((next(i for i, c in enumerate(row.cells) if c) for row in wide), default=0)
    return [Row(n, cells[margin:]) for n, cells in rows if cells[margin:]] if margin else rows
