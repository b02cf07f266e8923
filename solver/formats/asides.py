"""Rows that share a sheet with an edge list, and are not edges."""

import re
from decimal import Decimal

from solver.formats.amounts import any_quantity
from solver.formats.columns import NODE_HEADING
from solver.formats.costs import ESTIMATE
from solver.formats.draft import Draft, fault
from solver.formats.table import Row
from solver.graph import Graph, loosely
from solver.messages import excerpt, msg

_DIGIT = re.compile(r"\d")


def without_counts(rows: list[Row], draft: Draft) -> list[Row]:
    """Leave out a first row that counts the nodes and the edges, as contest problems have."""
    counts, edges = rows[0].cells, rows[1:]
    if len(counts) != 2 or counts[1] != str(len(edges)) or not counts[0].isdecimal():
        return rows
    nodes = {cell for row in edges for cell in row.cells[:2]}
    spare = Decimal(counts[0]) - len(nodes)
    if spare < 0 or (spare and not all(len(row.cells) > 2 for row in edges)):
        return rows
    note = msg("Line {line} counts the nodes and the edges, so it is not an edge.")
    draft.notes.append(note.using(line=rows[0].line))
    return edges


def _column(row: Row, heading: re.Pattern[str]) -> int | None:
    return next(
        (n for n, cell in enumerate(row.cells[:20]) if heading.fullmatch(loosely(cell))), None
    )


def split_estimates(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The edges, and the node and h of each row of a table below them, headed like “Node, h”."""
    first = next((at for at, row in enumerate(rows[:50]) if any(map(any_quantity, row.cells))), 0)
    for at in range(first + 1, len(rows) - 1):
        row, below = rows[at], rows[at + 1]
        if _DIGIT.search("".join(row.cells)) or not _DIGIT.search("".join(below.cells)):
            continue
        node, h = _column(row, NODE_HEADING), _column(row, ESTIMATE)
        if node is not None and h is not None:
            table = rows[at + 1 :]
            return rows[:at], [Row(each.line, [each.cell(node), each.cell(h)]) for each in table]
        is_repeat = any(row.cells == above.cells for above in rows[:first])
        if node is not None and row.line > rows[at - 1].line + 1 and not is_repeat:
            why = msg("Another table begins here. Remove it, or head its estimates “h”.")
            raise fault(why, row.line)
    return rows, []


def add_estimates(draft: Draft, rows: list[Row]) -> None:
    find = Graph(list(draft.nodes), []).find
    for row in rows:
        name = row.cell(0)
        if (node := find(name)) is None:
            raise fault(msg("No edge has the node “{name}”.", name=excerpt(name)), row.line)
        draft.nodes[node] = {"h": row.cell(1)}
