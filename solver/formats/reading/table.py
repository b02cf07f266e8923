"""The one reader of tables: CSV, TSV, rows parted by spaces, and a workbook's sheet."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, islice
from typing import NamedTuple

from solver.formats.reading.account import Reason
from solver.formats.reading.amounts import is_numeral
from solver.formats.reading.source import Source
from solver.text.messages import excerpt, msg

DELIMITERS = "\t;,|，、"
"""Earlier ones win ties, since later ones also turn up inside cells."""
MAX_CELL_LINES, MAX_TITLE_LINES = 30, 50
MAX_COLUMNS, SHOWN_ROWS = 100, 5

_EXCEL_HINT = re.compile(r'"?sep=(.)"?$', re.IGNORECASE | re.MULTILINE)
_RULE = re.compile(r"[|+ ]*+[-=:]{3}[-=:|+ ]*")
_MARKED = re.compile(r"(#|%|//)(?!\d)")
_AFTER_THE_END = Reason(msg("after the end of the input"), False)


class Row(NamedTuple):
    line: int
    cells: list[str]
    broken: bool = False
    """Whether its quotation marks do not pair. Its one cell is then the whole line."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def is_marked(self) -> bool:
        """Whether it begins as a comment does."""
        return bool(_MARKED.match(self.cells[0]))


class Table(NamedTuple):
    rows: list[Row]
    """Those that hold anything, without the empty columns to their left and right."""
    delimiter: str = ","
    margin: int = 0
    """How many empty columns there were on the left."""


class TableOptions(NamedTuple):
    """What the user has settled. None leaves it to be guessed."""

    header: bool | None = None
    from_column: str | None = None
    to_column: str | None = None

    @property
    def has_header(self) -> bool | None:
        """To name a column by its heading is to say that there is a header."""
        names = (name for name in (self.from_column, self.to_column) if name)
        return True if self.header is None and not all(map(str.isdecimal, names)) else self.header


@dataclass
class Layout:
    """How a table was understood, for showing its first rows."""

    margin: int
    rows: list[Row] = field(default_factory=list)
    has_header: bool = False
    """Whether the first of the rows is one."""
    total: int = 0
    """How many rows there are below any header."""
    source: int | None = None
    target: int | None = None
    """The columns that edges go from and to, once each is known."""
    attributes: dict[str, int] = field(default_factory=dict)
    """The other columns, by the names that `cost_attribute` takes."""
    cost: str | None = None
    direction: str | None = None
    is_matrix: bool = False

    def show(self, head: Row | None, body: list[Row]) -> None:
        rows = [*filter(None, [head]), *body[:SHOWN_ROWS]]
        self.rows = [Row(row.line, [*map(excerpt, row.cells[:MAX_COLUMNS])]) for row in rows]
        self.has_header, self.total = head is not None, len(body)

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def role(self, column: int) -> str:
        """`from`, `to`, `cost` or `direction`, or nothing for a column that is not used."""
        roles = {self.source: "from", self.target: "to"}
        for role, name in (("cost", self.cost), ("direction", self.direction)):
            if name in self.attributes:
                roles[self.attributes[name]] = role
        return roles.get(column, "")

    def attribute_named(self, asked: str | None) -> str | None:
        """A column's number stands for its name."""
        numbered = {str(self.margin + at + 1): name for name, at in self.attributes.items()}
        return asked if asked is None or asked in self.attributes else numbered.get(asked, asked)


def _rows(lines: Sequence[str], delimiter: str, first: int) -> Iterator[tuple[Row, int]]:
    """Each row, and the number of its last line. A broken row costs only its own line."""
    at = first
    while at < len(lines):
        line, ahead = lines[at], None
        if not line.strip() or _RULE.fullmatch(line):
            yield Row(at := at + 1, []), at
            continue
        try:
            cells = next(csv.reader([line + "\n"], delimiter=delimiter, skipinitialspace=True))
            if cells[-1].endswith("\n"):  # A quoted cell runs on to the next line.
                more = (each + "\n" for each in lines[at : at + MAX_CELL_LINES])
                ahead = csv.reader(more, delimiter=delimiter, skipinitialspace=True, strict=True)
                cells = next(ahead)
        except csv.Error:
            yield Row(at := at + 1, [line.strip()], broken=True), at
            continue
        cells = [" ".join(cell.split()) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        yield Row(at + 1, cells), (at := at + (ahead.line_num if ahead else 1))


def _commonest_delimiter(lines: Sequence[str]) -> str:
    unmarked = (line for line in lines if line and not line.startswith(("#", "%")))
    sample = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in islice(unmarked, 200)]
    counts = {mark: sum(mark in line for line in sample) for mark in DELIMITERS}
    most = max(counts.values())
    if sum(" " in line and not _ends_the_input(line) for line in sample) > 2 * most:
        return " "
    return next(mark for mark, n in counts.items() if n >= 0.8 * most)


def _delimiter_of_header(lines: Sequence[str], is_header: Callable[[Row], bool]) -> str | None:
    found = [
        (row.line, -len(row.cells), delimiter)
        for delimiter in DELIMITERS
        for row, _ in _rows(lines[:MAX_TITLE_LINES], delimiter, 0)
        if is_header(row)
    ]
    return min(found)[2] if found else None


def _ends_the_input(line: str) -> bool:
    return line.strip(' \t,;"').upper() == "END OF INPUT"


def read_table(
    source: Source,
    check_size: Callable[[int], None],
    is_header: Callable[[Row], bool] | None = None,
) -> Table:
    """`check_size` refuses too many rows. A header that can be recognised settles the delimiter."""
    lines, account = source.text.split("\n"), source.account
    hint = _EXCEL_HINT.match(source.text)
    if hint:
        delimiter = hint[1]
        account.use([1])
    else:
        by_header = is_header and _delimiter_of_header(lines, is_header)
        delimiter = by_header or _commonest_delimiter(lines)
    rows: list[Row] = []
    for row, last in _rows(lines, delimiter, first=bool(hint)):
        if 0 < len(row.cells) <= 3 and _ends_the_input(" ".join(row.cells)):
            account.use([row.line])
            account.leave_out(range(last + 1, len(lines) + 1), _AFTER_THE_END)
            break
        if row.cells:
            rows.append(row)
            check_size(len(rows))
        if last > row.line or not row.cells:  # The rest of a cell, or a rule under a header.
            account.use(range(row.line + bool(row.cells), last + 1))
    # A title or a footnote may stand in the margin, but a lone number belongs to the table.
    below_titles = dropwhile(lambda row: row.filled < 2, rows)
    body = (row for row in below_titles if row.filled > 1 or is_numeral(row.cells[-1]))
    margin = min((next(i for i, c in enumerate(row.cells) if c) for row in body), default=0)
    if margin:
        rows = [row._replace(cells=row.cells[margin:] or row.cells[-1:]) for row in rows]
    return Table(rows, delimiter, margin)
