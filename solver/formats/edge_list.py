"""A table with an edge a row: from, to, and any costs."""

import re
from collections import Counter
from itertools import permutations, starmap
from string import digits
from unicodedata import is_normalized, normalize

from solver.formats.amounts import any_quantity
from solver.formats.asides import add_estimates, split_estimates, without_counts
from solver.formats.columns import NODE_HEADING, Ends, ask_for_names, find_ends, is_pair, named_ends
from solver.formats.costs import COST_WORDS, DIRECTION
from solver.formats.draft import Draft, Link, fault
from solver.formats.table import Row
from solver.graph import loosely
from solver.messages import Message, excerpt, msg


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether it has a word where the rows below have numbers."""
    if {*row.cells[:2]} & {cell for other in below for cell in other.cells[:2]}:
        return False
    for column, cell in enumerate(row.cells):
        numbers = [
            any_quantity(text) is not None for other in below if (text := other.cell(column))
        ]
        is_word = cell and not cell[0].isdigit() and any_quantity(cell) is None
        telling = column > 1 or (all(numbers) and not any(map(any_quantity, row.cells)))
        if is_word and telling and sum(numbers) > 0.7 * len(numbers):
            return True
    return False


def _stands_apart(row: Row, below: list[Row]) -> bool:
    """Whether it is a header because it holds only words, which appear nowhere else."""
    if any(any_quantity(cell) is not None for cell in row.cells):
        return False
    words = [loosely(cell) for cell in row.cells[:100] if cell]
    cells = {cell for other in below for cell in other.cells}
    # Without their digits, R1 and R2 are of a kind with R3.
    stems = {loosely(cell).rstrip(digits) for cell in cells}
    if any(word.rstrip(digits) in stems for word in words):
        return False
    if max(map(len, words)) <= 2 and min(map(len, cells - {""})) <= 2:
        return False
    if all(map(NODE_HEADING.fullmatch, words)) or any(starmap(is_pair, permutations(words, 2))):
        return True
    uses = Counter(cell for other in below for cell in {*other.cells})
    if all(any(uses[cell] > 1 for cell in other.cells) for other in below):
        return True  # Every other row is joined to another.
    raise ask_for_names(msg("It is not clear whether this row is a header or an edge."), row.line)


def find_header(rows: list[Row]) -> int | None:
    """The place of a row that names the columns with words such as “from” and “to”."""
    for top, row in enumerate(rows[:20]):
        if ends := named_ends(row):
            if COST_WORDS & {*map(loosely, row.cells)}:
                return top
            # "Start,End,4" is an edge, and so is any row whose names are in use as nodes.
            others = rows[:top] + rows[top + 1 : top + 200]
            used = {other.cell(end) for other in others if other.cells != row.cells for end in ends}
            if not {row.cell(end) for end in ends} & used and not any(map(any_quantity, row.cells)):
                return top
    return None


def _split(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of edges."""
    if (top := find_header(rows)) is not None:
        return rows[top], rows[top + 1 :]
    start = 0
    while start < len(rows) and (
        rows[start].filled < 2 or re.match(r"[#%]\D", rows[start].cells[0] + " ")
    ):
        start += 1
    for top in range(start, min(start + 10, len(rows) - 1)):
        if len(rows[top].cells) >= rows[top + 1].filled and _is_header(
            rows[top], rows[top + 1 : top + 50]
        ):
            return rows[top], rows[top + 1 :]
        if rows[top].filled >= max(row.filled for row in rows[top : top + 50]):
            if _stands_apart(rows[top], rows[top + 1 :]):
                return rows[top], rows[top + 1 :]
            break
    return None, rows[start:]


def _unify_spellings(draft: Draft) -> None:
    """Take “Depot” and “depot” for one place, but not “a” and “A”."""
    uses = Counter(end for link in draft.links for end in link[:2])
    usual: dict[str, str] = {}
    changes = {}
    for name in sorted(uses, key=lambda name: (not is_normalized("NFKC", name), -uses[name])):
        key = loosely(name) if len(name) > 2 else normalize("NFKC", name)
        if (first := usual.setdefault(key, name)) != name:
            changes[name] = first
    if changes:
        note = msg("Names that differ only in case or width, as “{a}” and “{b}” do, are one node.")
        a, b = next(iter(changes.items()))
        draft.notes.append(note.using(a=excerpt(a), b=excerpt(b)))
        draft.links = [
            Link(
                changes.get(link.source, link.source),
                changes.get(link.target, link.target),
                *link[2:],
            )
            for link in draft.links
        ]


def _how_it_was_read(head: Row | None, first: Row, ends: Ends) -> Message:
    if head is None:
        note = msg(
            "No header was found, so line {line} is an edge. "
            "Edges go from column {source} to column {target}."
        )
        return note.using(line=first.line, source=ends[0] + 1, target=ends[1] + 1)
    source, target = (excerpt(head.cell(end)) or end + 1 for end in ends)
    note = msg("Line {line} is the header. Edges go from column “{source}” to column “{target}”.")
    return note.using(line=head.line, source=source, target=target)


def _refuse_split_names(body: list[Row]) -> None:
    """Where most rows are from, to and cost, a longer one has a name that fell apart."""
    sample = body[:200]
    if all(any_quantity(row.cells[-1]) is not None for row in sample):
        longer = [row for row in sample if row.filled > 3 and any_quantity(row.cells[2]) is None]
        if longer and any(len(row.cells) == 3 for row in sample):
            why = msg("This row has too many cells. A name with a space or a comma goes in quotes.")
            raise fault(why, longer[0].line)


def read_edge_list(rows: list[Row]) -> Draft:
    draft = Draft(msg("Edge list"))
    rows, estimates = split_estimates(rows)
    head, body = _split(without_counts(rows, draft) if rows else rows)
    if not body:
        raise fault(msg("No graph was found. An edge list has a row for each edge, as in A,B,3."))
    if head is None:
        _refuse_split_names(body)
    width = len(head.cells) if head else max(len(row.cells) for row in body[:200])
    indexed = head is not None and not head.cells[0]  # pandas and R number their rows.
    source, target = ends = find_ends(head, body, range(indexed, min(width, 100)))
    draft.notes.append(_how_it_was_read(head, body[0], ends))
    columns: dict[str, int] = {}
    for column in sorted({*range(indexed, min(width, 100))} - {source, target}):
        name = head.cell(column) if head else ""
        columns[name if name and name not in columns else f"column {column + 1}"] = column
    kind = next((column for name, column in columns.items() if name.lower() == "type"), width)
    for name in filter(lambda name: DIRECTION.fullmatch(loosely(name)), columns):
        note = msg("“{name}” is not used. An edge is two-way if a column “Type” says “Undirected”.")
        draft.notes.append(note.using(name=excerpt(name)))
    for row in body:
        first, second = row.cell(source), row.cell(target)
        if (head and row.cells == head.cells) or row.cells[0][:2] in ("#", "# ", "%", "% "):
            continue
        if not first and not second and not any(map(any_quantity, row.cells)):
            continue  # Units or a remark.
        if not first or not second:
            why = msg("An edge needs two nodes, but this row is “{text}”.")
            raise fault(why.using(text=excerpt(", ".join(row.cells))), row.line)
        if len(row.cells) > width and any_quantity(row.cells[width]) is not None:
            why = msg("This row has too many cells. A name or number with a comma goes in quotes.")
            raise fault(why, row.line)
        own = {name: row.cell(column) for name, column in columns.items()}
        draft.links.append(
            Link(first, second, row.cell(kind).lower() == "undirected", own, row.line)
        )
    _unify_spellings(draft)
    draft.add_ends()
    add_estimates(draft, estimates)
    return draft
