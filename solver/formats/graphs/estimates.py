"""A second file that gives each node's estimate h: a table, a dictionary, or typed lines."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from solver.formats.drafts import ESTIMATE
from solver.formats.edge_tables.columns import node_columns
from solver.formats.edge_tables.graph_table import read_commented_table
from solver.formats.graph import Graph, loosely
from solver.formats.graphs.dictionaries import estimates_among
from solver.formats.reading import TITLE, Accounted, Row, Source, fault
from solver.formats.reading.amounts import Amounts, is_quantity, split_unit
from solver.formats.reading.literals import holds_literals, read_literals
from solver.text.messages import Message, excerpt, msg

ESTIMATE_SHEETS = rf"{ESTIMATE.pattern}|nodes?"

_STATEMENT = re.compile(
    r"""\s*+(?:h\s*+\((.{1,210})\)|([^#%:=,;\t][^:=,;\t]{0,210}+))\s*+[:=]\s*+([^#\s]++)\s*+(#.*)?"""
)
_EXPECTED = msg("Expected a node and its estimate, as in A,3, not “{text}”.")


@dataclass
class Estimates(Accounted):
    values: dict[str, Decimal]


class _Entry(NamedTuple):
    line: int | None
    name: str
    h: str


def _find_header(rows: list[Row]) -> tuple[int, int, int] | None:
    """For a header such as “Node, h”, the indexes of its row, its node column and its h column."""
    for top, row in enumerate(rows[:20]):
        words = [loosely(cell) for cell in row.cells[:100]]
        nodes = node_columns(words)
        estimates = [at for at, word in enumerate(words) if ESTIMATE.fullmatch(word)]
        if nodes and estimates:
            return top, nodes[-1], estimates[0]
    return None


def _table_entries(source: Source, graph: Graph) -> tuple[list[_Entry], str]:
    table, comments = read_commented_table(source)
    rows, account = [row for row in table.rows if row.line not in comments], source.account
    if len(rows) == 2 and rows[1].filled > 2 and all(map(is_quantity, rows[1].cells[1:])):
        # The table is transposed, as textbooks print it: a row of nodes above a row of h.
        account.use([rows[0].line])
        across = zip(rows[0].cells[::-1], rows[1].cells[::-1], strict=False)
        entries = [_Entry(rows[1].line, name, h) for name, h in across if is_quantity(h)]
        if len(rows[0].cells) == len(rows[1].cells) and not is_quantity(rows[0].cells[-1]):
            return entries[::-1], table.delimiter
    if header := _find_header(rows):
        top, node, h = header
        account.leave_out((row.line for row in rows[:top]), TITLE)
        account.use([rows[top].line])
        others = (cell for at, cell in enumerate(rows[top].cells) if cell and at not in (node, h))
        account.note_unused(msg("These columns are not used: {names}."), others)
        body = (row for row in rows[top + 1 :] if row.cells != rows[top].cells)
        if table.delimiter != " " or len(rows[top].cells) > 2 or node > h:
            return [_Entry(row.line, row.cell(node), row.cell(h)) for row in body], table.delimiter
        rows = list(body)
    is_entry = (
        row.filled > 1 and (graph.find(row.cells[0]) or is_quantity(row.cells[-1])) for row in rows
    )
    first = next((at for at, found in enumerate(is_entry) if found), 0)
    account.leave_out((row.line for row in rows[:first]), TITLE)
    entries = []
    for row in rows[first:]:
        if len(row.cells) < 2 or (len(row.cells) > 2 and table.delimiter != " "):
            raise fault(_EXPECTED.using(text=excerpt(", ".join(row.cells))), row.line)
        entries.append(_Entry(row.line, " ".join(row.cells[:-1]), row.cells[-1]))
    return entries, table.delimiter


def _entries(source: Source, graph: Graph) -> tuple[list[_Entry], str]:
    """The file's entries, and its delimiter if it is a table."""
    opening = re.sub(r"(?m)^#.*", "", source.text[:20_000])
    if holds_literals(source, opening):
        found = estimates_among(read_literals(source), source.account)
        return [_Entry(None, str(name), str(h)) for name, h in found.items()], ""
    sample = [_STATEMENT.fullmatch(line) for _, line in source.lines[:50]]
    if 2 * sum(map(bool, sample)) <= len(sample):
        return _table_entries(source, graph)
    entries = [
        _Entry(number, (match[1] or match[2]).strip("\"' "), match[3].rstrip(",;"))
        for number, line in source.lines
        if (match := _STATEMENT.fullmatch(line))
    ]
    return entries, ""


def read_estimates_file(source: Source, graph: Graph) -> Estimates:
    (entries, delimiter), account = _entries(source, graph), source.account
    amounts = Amounts((entry.h for entry in entries), comma_likely=delimiter == ";")
    values: dict[str, Decimal] = {}
    unknown = []
    for line, name, text in entries:
        account.use([line] if line else [])
        if (node := graph.find(name)) is None:
            unknown.append((line, name))
        elif isinstance(h := amounts.read(split_unit(text)[0]), Message):
            raise fault(msg("The estimate of “{name}”: {why}", name=node, why=h), line)
        elif values.setdefault(node, h) != h:
            raise fault(msg("h({node}) was already given another value.", node=node), line)
    if len(unknown) > len(values):
        raise fault(graph.no_such_node(unknown[0][1]), unknown[0][0])
    if not values:
        raise fault(_EXPECTED.using(text=excerpt(source.text.strip())))
    note = msg("No edge has these nodes, so what is given for them is not used: {names}.")
    account.note_unused(note, (name for _, name in unknown))
    missing = (node for node in graph.nodes if node not in values)
    account.note_unused(msg("These nodes have no estimate, so their h is 0: {names}."), missing)
    return Estimates(values, account=account)
