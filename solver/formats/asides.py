"""Rows that share a sheet with an edge list, and are not edges."""

from decimal import Decimal

from solver.formats.amounts import any_quantity
from solver.formats.columns import NODE_HEADING
from solver.formats.costs import ESTIMATE
from solver.formats.draft import Draft, fault
from solver.formats.table import Row
from solver.graph import loosely
from solver.messages import excerpt, msg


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


def split_estimates(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The edges, and the rows of any table below them that is headed like “Node, h”."""
    for at, (_, cells) in enumerate(rows):
        if at and len(cells) == 2 and ESTIMATE.fullmatch(loosely(cells[1])):
            below = rows[at + 1 :]
            is_heading = not cells[0] or NODE_HEADING.fullmatch(loosely(cells[0]))
            if is_heading and below and any_quantity(below[0].cell(1)) is not None:
                return rows[:at], below
    return rows, []


def add_estimates(draft: Draft, rows: list[Row]) -> None:
    spelled = {loosely(name): name for name in draft.nodes} if rows else {}
    for row in rows:
        name = row.cell(0)
        if (node := name if name in draft.nodes else spelled.get(loosely(name))) is None:
            raise fault(msg("No edge has the node “{name}”.", name=excerpt(name)), row.line)
        draft.nodes[node] = {"h": row.cell(1)}
