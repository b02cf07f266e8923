"""A graph that is written as a table: an adjacency matrix, or else an edge list."""

import re
from itertools import islice

from solver.formats.drafts import Draft, check_size
from solver.formats.edge_tables.edge_list import read_edge_list
from solver.formats.edge_tables.header import find_comments, named_header
from solver.formats.edge_tables.matrix import read_matrix
from solver.formats.graph import MAX_EDGES
from solver.formats.reading import Source
from solver.formats.reading.account import COMMENT, fault
from solver.formats.reading.table import Layout, Table, TableOptions, read_table
from solver.text.messages import msg

_SPARE_ROWS = 50
"""Rows allowed beyond the limit on edges, for titles, a header and notes."""
_PROSE_OR_RULE = re.compile(r"\w|^[#%/]++ ?[-=#%*/]*+$")


def read_commented_table(source: Source) -> tuple[Table, set[int]]:
    """Return the table and the line numbers of its comments. Refuse a table that is too large."""
    filled = islice(re.finditer(r"\w.*", source.text), MAX_EDGES + _SPARE_ROWS + 1)
    check_size(edges=sum(1 for _ in filled) - _SPARE_ROWS)
    table = read_table(source, lambda rows: check_size(edges=rows - _SPARE_ROWS))
    comments = find_comments(table.rows)
    for row in table.rows:
        if row.line in comments:
            # A row that starts with # but has no words may be a maze's row, so it is no comment.
            if _PROSE_OR_RULE.search(" ".join(row.cells)):
                source.account.leave_out([row.line], COMMENT)
        elif row.broken:
            raise fault(msg("A quotation mark is not closed, or a cell is too long."), row.line)
    return table, comments


def read_graph_table(source: Source, options: TableOptions) -> Draft:
    table, comments = read_commented_table(source)
    source.layout = layout = Layout(table.margin)
    layout.show(None, [row for row in table.rows if row.line not in comments])
    draft = None
    if not (options.from_column or options.to_column) and named_header(table.rows) is None:
        # Keep the comments at the top, because a matrix's corner cell may be #.
        first = next((row.line for row in table.rows if row.line not in comments), 0)
        rows = [row for row in table.rows if row.line < first or row.line not in comments]
        draft = read_matrix(rows, source.account, options.header, layout)
    draft = draft or read_edge_list(source, table.rows, comments, options)
    draft.decimal_comma_likely = table.delimiter == ";"
    return draft
