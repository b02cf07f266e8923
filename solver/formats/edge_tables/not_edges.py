"""Detects tables that have the shape of an edge list, but hold something else."""

import re

from solver.formats.drafts import ONLY_NODES, Draft
from solver.formats.edge_tables.columns import ask_for_columns
from solver.formats.graph import loosely
from solver.formats.reading import Account, Reason, Row, fault
from solver.formats.reading.amounts import any_quantity, is_numeral, is_quantity
from solver.text.messages import excerpt, msg

_COUNTS = Reason(msg("the numbers of nodes and edges"), True)
_NOT_COUNTED = Reason(msg("not one of the edges counted"), False)
_PLURAL_HEADING = re.compile(r"(neighbou?r|successor)s|children|adjacent.*")
_SYNTAX = re.compile(r"[-=<>:→]+|[^(\[{]*[)\]}].*|.*[(\[{][^)\]}]*")
"""An arrow or an unmatched bracket, which suggests source code and not a table."""


def contest_lines(rows: list[Row], account: Account) -> set[int]:
    """The lines to skip if the first row counts nodes and edges, as in programming contests."""
    counts, rest = rows[0].cells, rows[1:]
    if len(counts) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in counts):
        return set()
    nodes, count = int(counts[0]), int(counts[1])
    with_costs = [row for row in rest if len(row.cells) > 2]
    edges = with_costs if len(with_costs) == count > 0 else rest
    isolated = nodes - len({cell for row in edges for cell in row.cells[:2]})
    fits = len(edges) == count and (isolated == 0 or (isolated > 0 and edges is with_costs))
    if len(counts) == 2 and fits:
        others = {row.line for row in rest} - {row.line for row in edges}
        account.leave_out([rows[0].line], _COUNTS)
        account.leave_out(others, _NOT_COUNTED)
        return {rows[0].line, *others}
    # One or two extra rows may be a start or a query, or every row may be an edge.
    if isolated == 0 and 0 <= len(rest) - count <= 2:
        note = msg(
            "Line {line} may count the nodes and the edges. If so, remove all but the edges."
        )
        account.note(note.using(line=rows[0].line))
    return set()


def refuse_split_names(body: list[Row]) -> None:
    """If rows are from, to and cost, a longer row has a name that was split at a delimiter."""
    sample = body[:200]
    if all(is_quantity(row.cells[-1]) for row in sample):
        longer = [row for row in sample if row.filled > 3 and not is_quantity(row.cells[2])]
        if longer and any(len(row.cells) == 3 for row in sample):
            why = msg("This row has too many cells. A name with a space or a comma goes in quotes.")
            raise fault(why, longer[0].line)


def refuse_other_tables(draft: Draft, has_header: bool) -> None:
    """Almost any text can be split into columns, so check that the guessed edges make sense."""
    links = draft.links
    sources = {link.source for link in links}
    suspect = {name for name in draft.nodes if _SYNTAX.fullmatch(name[:200])}
    if sum(map(is_numeral, sources)) * 2 < len(sources):
        sinks = [name for name in draft.nodes if name not in sources and is_numeral(name)]
        targets_are_numbers = {link.target for link in links} <= {*sinks}
        if targets_are_numbers and len(links) > 1 and len(sources) == len(links):
            raise ask_for_columns(ONLY_NODES, None)
        suspect.update(name for name in sinks if "." in name)
    if suspect:
        link, name = next((link, end) for link in links for end in link[:2] if end in suspect)
        why = msg("“{name}” does not look like a node.", name=excerpt(name))
        raise ask_for_columns(why, link.line)
    if has_header:
        return
    rests = [[cell for cell in link.attributes.values() if cell] for link in links[:200]]
    is_ragged = len({*map(len, rests)}) > 1
    for link, rest in zip(links, rests, strict=False):
        more_nodes = [cell for cell in rest if cell in draft.nodes and not is_numeral(cell)]
        if more_nodes or (is_ragged and len(rest) > 2 and not any(map(any_quantity, rest))):
            why = msg("This row has more than two names. Write an edge a row, or “A: B C”.")
            raise ask_for_columns(why, link.line)


def refuse_lists_of_neighbours(draft: Draft, heading: str) -> None:
    """A cell such as “B, C”, or “2,5” for a node and a cost, is not the name of one node."""
    sources = {link.source for link in draft.links}
    for link in draft.links:
        name = link.target
        parts = [] if name in sources else re.split(r"[,; ]+", name)
        if len(parts) < 2 or sources.isdisjoint(parts):
            continue
        is_known = (part in draft.nodes or ("," in name and is_numeral(part)) for part in parts)
        if all(is_known) or _PLURAL_HEADING.fullmatch(loosely(heading)):
            why = msg("“{name}” looks like a list. Write an edge a row, or “A: B C”.")
            raise ask_for_columns(why.using(name=excerpt(name)), link.line)
