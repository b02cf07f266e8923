"""Rows that fall into the columns of an edge list, and yet are something else."""

import re

from solver.formats.drafts.draft import ONLY_NODES, Draft
from solver.formats.edge_tables.columns import ask_for_columns
from solver.formats.graph import loosely
from solver.formats.reading.account import Account, Reason, fault
from solver.formats.reading.amounts import any_quantity, is_numeral
from solver.formats.reading.table import Row
from solver.text.messages import excerpt, msg

_COUNTS = Reason(msg("the numbers of nodes and edges"), True)
_NOT_COUNTED = Reason(msg("not one of the edges counted"), False)
_OF_SEVERAL = re.compile(r"(neighbou?r|successor)s|children|adjacent.*")
_SYNTAX = re.compile(r"[-=<>:→]+|[^(\[{]*[)\]}].*|.*[(\[{][^)\]}]*")
"""An arrow, or half of something in brackets: the file is in some language, and not a table."""


def contest_lines(rows: list[Row], account: Account) -> set[int]:
    """The lines that are not edges, if the first counts the nodes and edges, as in contests."""
    counts, rest = rows[0].cells, rows[1:]
    if len(counts) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in counts):
        return set()
    nodes, count = int(counts[0]), int(counts[1])
    with_costs = [row for row in rest if len(row.cells) > 2]
    edges = with_costs if len(with_costs) == count > 0 else rest
    spare = nodes - len({cell for row in edges for cell in row.cells[:2]})
    fits = len(edges) == count and (spare == 0 or (spare > 0 and edges is with_costs))
    if len(counts) == 2 and fits:
        others = {row.line for row in rest} - {row.line for row in edges}
        account.leave_out([rows[0].line], _COUNTS)
        account.leave_out(others, _NOT_COUNTED)
        return {rows[0].line, *others}
    # With a start or a query as well, the file could equally be all edges.
    if spare == 0 and 0 <= len(rest) - count <= 2:
        note = msg(
            "Line {line} may count the nodes and the edges. If so, remove all but the edges."
        )
        account.note(note.using(line=rows[0].line))
    return set()


def refuse_split_names(body: list[Row]) -> None:
    """Where most rows are from, to and cost, a longer one has a name that fell apart."""
    sample = body[:200]
    if all(any_quantity(row.cells[-1]) is not None for row in sample):
        longer = [row for row in sample if row.filled > 3 and any_quantity(row.cells[2]) is None]
        if longer and any(len(row.cells) == 3 for row in sample):
            why = msg("This row has too many cells. A name with a space or a comma goes in quotes.")
            raise fault(why, longer[0].line)


def refuse_other_tables(draft: Draft, has_header: bool) -> None:
    """Nearly any text falls into columns, so guessed columns have to make sense as edges."""
    links = draft.links
    sources = {link.source for link in links}
    odd = {name for name in draft.nodes if _SYNTAX.fullmatch(name[:200])}
    if sum(map(is_numeral, sources)) * 2 < len(sources):
        sinks = [name for name in draft.nodes if name not in sources and is_numeral(name)]
        numbers = {link.target for link in links} <= {*sinks}
        if numbers and len(sources) == len(links) > 1:
            raise ask_for_columns(ONLY_NODES, None)
        odd.update(name for name in sinks if "." in name)
    for link in links if odd else ():
        if name := next((end for end in link[:2] if end in odd), None):
            why = msg("“{name}” does not look like a node.", name=excerpt(name))
            raise ask_for_columns(why, link.line)
    rests = [[cell for cell in link.attributes.values() if cell] for link in links[:200]]
    is_ragged = len({*map(len, rests)}) > 1
    for link, rest in zip(links, rests, strict=False) if not has_header else ():
        more_nodes = [cell for cell in rest if cell in draft.nodes and not is_numeral(cell)]
        if more_nodes or (is_ragged and len(rest) > 2 and not any(map(any_quantity, rest))):
            why = msg("This row has more than two names. Write an edge a row, or “A: B C”.")
            raise ask_for_columns(why, link.line)


def refuse_lists_of_neighbours(draft: Draft, heading: str) -> None:
    """A cell such as “B, C”, or “2,5” for a node and a cost, is not the name of one node."""
    sources = {link.source for link in draft.links}
    for link in draft.links:
        name = link.target
        if name in sources or len(parts := re.split(r"[,; ]+", name)) < 2 or not sources & {*parts}:
            continue
        is_known = (part in draft.nodes or ("," in name and is_numeral(part)) for part in parts)
        if all(is_known) or _OF_SEVERAL.fullmatch(loosely(heading)):
            why = msg("“{name}” looks like a list. Write an edge a row, or “A: B C”.")
            raise ask_for_columns(why.using(name=excerpt(name)), link.line)
