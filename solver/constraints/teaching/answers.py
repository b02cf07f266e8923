"""Reads a student's table of domains.

A row has its cells in order, as `WA=red | R | GB | RGB`, or names them, as `WA=red, NT: GB`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from solver.constraints.domains import Domain, only, size, values_in
from solver.constraints.network import Network
from solver.constraints.teaching.cells import places_of, read_domain
from solver.constraints.teaching.table import MAX_ROWS
from solver.errors import InputError
from solver.formats.typed import FULL_WIDTH, Mistake
from solver.options import Text
from solver.text.messages import Message, excerpt, msg

TABLE = Text(
    "table",
    msg("Your table"),
    msg(
        "Rows with / between them. Each has an assignment, and then the domains with | between "
        "them, or by name, as in “A=1, B: 2 3”. A domain that is left out repeats the row above."
    ),
    longest=20_000,
)
START = "start"
LABEL = -1
"""The column of a row's assignment."""

_START = re.compile(r"\s*(start|initial|開始|最初|初期)\s*(?::|$|\s(?!\s*=))", re.IGNORECASE)
_ROW_END, _CELL_END = re.compile(r"[\r\n/／]"), re.compile(r"[|｜\t]")
_ASSIGNS = r"\s*(?::?=|←|<-)\s*"
_ASSIGNMENT = re.compile(rf"[\s,;、→>]*(\w+){_ASSIGNS}([-−]?\w+)[\s,;:、]*")
_LABEL = re.compile(rf"(\w+)(?:(?:{_ASSIGNS}|\s*:\s*|\s+)(\S.*))?")
_NAMING = re.compile(r"\b(\w+)\s*[:=∈]")
_WORD = re.compile(r"\{[^{}]*\}|[^\s;]+")
_DITTO = frozenset(("", '"', "〃", "”", "“"))


class TypedRow(NamedTuple):
    label: str
    cells: Sequence[str]

    @property
    def is_blank(self) -> bool:
        return not (self.label or any(self.cells))


class GivenRow(NamedTuple):
    number: int
    variable: int | None
    value: int | None
    """The assignment, as far as the row states it."""
    domains: Sequence[Domain]
    repeated: frozenset[int]
    """The columns that were left blank, and so repeat the row above."""


class UnreadableCell(InputError):
    place: tuple[int, int] | None = None
    """Its row and column."""


def row_title(number: int) -> Message:
    return msg("Row {n}", n=number) if number else msg("Before any assignment")


def join_boxes(rows: Iterable[Sequence[str]]) -> str:
    """The text of a grid of boxes. Within a box, a separator can only have been between values."""
    lines = [
        "|".join(_ROW_END.sub(",", _CELL_END.sub(",", box)).strip() for box in row) for row in rows
    ]
    while lines and lines[-1].strip("|") in ("", START):
        lines.pop()
    return "/".join(lines)


class Reader:
    def __init__(self, network: Network, assigns: bool) -> None:
        """If the search `assigns` nothing, its table is one row of domains."""
        self.variables, self.assigns = network.variables, assigns
        self.names = [variable.name for variable in self.variables]
        self.blank = TypedRow("", [""] * len(self.names))

    def _variable(self, name: str) -> int:
        if len(found := places_of(name, self.names)) != 1:
            raise Mistake(msg("The problem has no variable “{name}”.", name=excerpt(name)))
        return found[0]

    def _in_order(self, cells: Sequence[str]) -> Sequence[str]:
        if len(cells) != len(self.names):
            why = msg("It needs a domain for each of the {n} variables, but has {given}.")
            raise Mistake(why.using(n=len(self.names), given=len(cells)))
        return cells

    def _by_name(self, text: str) -> Sequence[str]:
        before, *parts = _NAMING.split(text)
        if before.strip():
            raise Mistake(msg("“{text}” names no variable.", text=excerpt(before.strip())))
        cells: dict[int, str] = {}
        for name, domain in zip(parts[::2], parts[1::2], strict=True):
            if (variable := self._variable(name)) in cells:
                raise Mistake(msg("{name} is listed twice.", name=name))
            cells[variable] = domain.strip(" ,;、")
        return [cells.get(variable, "") for variable in range(len(self.names))]

    def _split(self, line: str) -> TypedRow:
        if len(cells := [cell.strip() for cell in _CELL_END.split(line)]) > 1:
            labelled = len(cells) > len(self.names) or (self.assigns and "=" in cells[0])
            return TypedRow(cells[0] if labelled else "", self._in_order(cells[labelled:]))
        line = line.translate(FULL_WIDTH)
        head = _START.match(line) or (_ASSIGNMENT.match(line) if self.assigns else None)
        label, rest = (head[0].strip(" ,;:、"), line[head.end() :]) if head else ("", line)
        if _NAMING.search(rest) or not rest.strip():
            return TypedRow(label, self._by_name(rest))
        words = _WORD.findall(rest) if len(self.names) > 1 else [rest.strip()]
        return TypedRow(label, self._in_order(words))

    def lay_out(self, text: str) -> list[TypedRow]:
        """The text of each box, from row 0."""
        lines = [line for line in _ROW_END.split(text) if line.strip()]
        if lines and _CELL_END.sub(" ", lines[0]).split() == self.names:
            del lines[0]  # The table's heading.
        if not self.assigns and lines and all(map(_NAMING.search, lines)):
            lines = [" ".join(lines)]
        rows = []
        for line in lines:
            try:
                rows.append(self._split(line))
            except Mistake as mistake:
                why = msg("The row “{text}” cannot be read. {why}", why=mistake.why)
                raise InputError(TABLE.name, why.using(text=excerpt(line.strip()))) from None
        if rows and (not self.assigns or _START.fullmatch(rows[0].label)):
            rows[0] = rows[0]._replace(label="")
        else:
            rows.insert(0, self.blank)
        while len(rows) > 1 and rows[-1].is_blank:
            rows.pop()
        return rows

    def assignment(self, text: str) -> tuple[int, int | None]:
        """A variable, and its value if one is given."""
        wrong = Mistake(
            msg("Write one variable and one value, as in {example}.").using(
                example=f"{self.names[0]}={self.variables[0].values[0]}"
            )
        )
        if not (match := _LABEL.fullmatch(text.translate(FULL_WIDTH).strip())):
            raise wrong
        variable = self._variable(match[1])
        if not match[2]:
            return variable, None
        if size(domain := read_domain(self.variables[variable], match[2])) != 1:
            raise wrong
        return variable, values_in(domain)[0]

    def _with_equals(self, word: re.Match[str]) -> str:
        """`A1` is A=1, unless it is a variable's name."""
        is_pair = word[1] in self.names and word[0] not in self.names
        return f"{word[1]}={word[2]}" if is_pair else word[0]

    def solution(self, text: str) -> list[tuple[int, int | None]]:
        """A list of assignments, or only the values, in the order of the variables."""
        values = re.findall(r"[^\s,;、()\[\]{}]+", text.translate(FULL_WIDTH))
        if len(values) == len(self.names) and all(map(str.isdecimal, values)):
            text = " ".join(map("{}={}".format, self.names, values))
        return self.assignments(text)

    def assignments(self, text: str) -> list[tuple[int, int | None]]:
        """A list such as `A=1, B=3`."""
        text = text.translate(FULL_WIDTH).strip("{}[]() ").replace("->", "→")
        text = re.sub(r"(?<![=\w])([^\W\d]+)(\d+)\b", self._with_equals, text)
        found, read = [], 0
        while match := _ASSIGNMENT.match(text, read):
            found.append(self.assignment(f"{match[1]}={match[2]}"))
            read = match.end()
        return found + ([self.assignment(text[read:])] if text[read:].strip(" .。") else [])

    @contextmanager
    def _blaming(self, row: int, column: int) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            where = place_of(row if self.assigns else None, self.names[column] * (column != LABEL))
            error = UnreadableCell(TABLE.name, msg("{where}: {why}", where=where, why=mistake.why))
            error.place = row, column
            raise error from None

    def _read_row(self, number: int, row: TypedRow, above: Sequence[Domain]) -> GivenRow:
        with self._blaming(number, LABEL):
            if row.is_blank:
                raise Mistake(msg("It is blank. Fill in the rows in order."))
            variable, value = self.assignment(row.label) if row.label else (None, None)
        domains, repeated = list(above), set()
        for column, text in enumerate(row.cells):
            if text not in _DITTO:
                with self._blaming(number, column):
                    domains[column] = read_domain(self.variables[column], text)
            elif column == variable and value is not None:
                domains[column] = only(value)
            else:
                repeated.add(column)
        return GivenRow(number, variable, value, domains, frozenset(repeated))

    def read(self, text: str) -> list[GivenRow]:
        """The rows that are given. Only row 0 may be left out."""
        typed = self.lay_out(TABLE.parse(text))
        if len(typed) > 1 and not self.assigns:
            raise InputError(TABLE.name, msg("For AC-3, give one row: the domains that it leaves."))
        if len(typed) > MAX_ROWS + 1:
            why = msg("A table may have up to {most} assignments.", most=MAX_ROWS)
            raise InputError(TABLE.name, why)
        rows: list[GivenRow] = []
        for number, row in enumerate(typed):
            if number or not row.is_blank:
                above = rows[-1].domains if rows else [each.domain for each in self.variables]
                rows.append(self._read_row(number, row, above))
        if not rows:
            raise InputError(TABLE.name, msg("Fill in at least one row of the table."))
        return rows


def place_of(row: int | None, variable: str) -> Message:
    """Names a cell. AC-3's one row needs no number, and an assignment has no variable."""
    if row is None:
        return msg("Column {variable}", variable=variable)
    if not variable:
        return row_title(row)
    return msg("{row}, column {variable}", row=row_title(row), variable=variable)
