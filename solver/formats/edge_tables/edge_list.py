"""Reads a table that has one edge in each row: from, to, and any costs."""

from collections import Counter
from unicodedata import is_normalized, normalize

from solver.formats.drafts import ONLY_NODES, Draft, Link
from solver.formats.drafts.direction import two_way_by
from solver.formats.edge_tables import columns, not_edges
from solver.formats.edge_tables.header import split_header
from solver.formats.edge_tables.sections import describe_nodes, split_off_nodes
from solver.formats.graph import loosely
from solver.formats.reading import TITLE, Reason, Source, any_quantity, fault, is_quantity
from solver.formats.reading.table import MAX_COLUMNS, Layout, Row, TableOptions
from solver.text.messages import Message, excerpt, msg

_ABOVE = Reason(msg("above the table"), False)
_REMARK = Reason(msg("no nodes"), False)


def _unify_spellings(draft: Draft) -> None:
    """Treat “Depot” and “depot” as one node. Short names such as “a” and “A” stay distinct."""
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
        draft.account.note(note.using(a=excerpt(a), b=excerpt(b)))
        draft.links = [
            Link(changes.get(source, source), changes.get(target, target), two_way, attrs, line)
            for source, target, two_way, attrs, line in draft.links
        ]


def _how_it_was_read(head: Row | None, first: Row, ends: columns.Ends, margin: int) -> Message:
    source, target = ((head and excerpt(head.cell(end))) or margin + end + 1 for end in ends)
    if head is None:
        note = msg(
            "There is no header, so line {line} is an edge. "
            "Edges go from column {source} to column {target}."
        )
        return note.using(line=first.line, source=source, target=target)
    note = msg("Line {line} is the header. Edges go from column “{source}” to column “{target}”.")
    return note.using(line=head.line, source=source, target=target)


def _follow_stated_direction(draft: Draft, above: list[Row]) -> None:
    """A line above the table may say “undirected”."""
    for row in above:
        if row.filled == 1 and (two_way := two_way_by("", row.cells[0])) is not None:
            draft.account.use([row.line])
            draft.state_direction(two_way)


def _read_links(
    draft: Draft, head: Row | None, body: list[Row], layout: Layout, width: int
) -> None:
    source, target, account = layout.source, layout.target, draft.account
    beyond = []
    assert source is not None and target is not None
    for row in body:
        first, second = row.cell(source), row.cell(target)
        account.use([row.line])
        if head and row.cells == head.cells:
            continue
        if not first and not second and not any(map(any_quantity, row.cells)):
            account.leave_out([row.line], _REMARK)
            continue
        if not first or not second:
            why = msg("An edge needs two nodes, but this row is “{text}”.")
            raise fault(why.using(text=excerpt(", ".join(row.cells))), row.line)
        if len(row.cells) > width and is_quantity(row.cells[width]):
            why = msg("This row has too many cells. A name or number with a comma goes in quotes.")
            raise fault(why, row.line)
        if len(row.cells) > min(width, MAX_COLUMNS):
            beyond.append(row.line)
        attrs = {name: row.cell(column) for name, column in layout.attributes.items()}
        draft.links.append(Link(first, second, False, attrs, row.line))
    account.note_unused(msg("Cells beyond the last column are not used, on lines {names}."), beyond)


def read_edge_list(
    source: Source, rows: list[Row], comments: set[int], options: TableOptions
) -> Draft:
    account, layout = source.account, source.layout
    assert layout
    draft = Draft(msg("Edge list"), account, states_direction=False)
    columns_given = options.from_column is not None or options.to_column is not None
    edges, node_tables = split_off_nodes(rows, comments)
    if node_tables and not any(row.filled > 1 and row.line not in comments for row in edges):
        if not columns_given:
            raise columns.ask_for_columns(ONLY_NODES, None)
        edges, node_tables = rows, []
    plain = [row for row in edges if row.line not in comments]
    if plain and options.header is None and (skipped := not_edges.contest_lines(plain, account)):
        edges = [row for row in edges if row.line not in skipped]
    head, body = split_header(edges, comments, options.has_header)
    if not body:
        raise fault(msg("No graph was found. An edge list has a row for each edge, as in A,B,3."))
    top = (head or body[0]).line
    above = [row for row in edges if row.line < top and row.line not in comments]
    account.leave_out((row.line for row in above), TITLE if head and len(above) <= 20 else _ABOVE)
    layout.show(head, body)

    width = len(head.cells) if head else max(len(row.cells) for row in body[:200])
    has_index_column = head is not None and not head.cells[0]  # pandas and R number their rows.
    candidates = range(1 if has_index_column else 0, min(width, MAX_COLUMNS))
    asked = {"from_column": options.from_column, "to_column": options.to_column}
    layout.source, layout.target = [
        None if name is None else columns.column_named(name, option, head, width, layout.margin)
        for option, name in asked.items()
    ]
    if head is None and not columns_given:
        not_edges.refuse_split_names(body)
    ends = columns.choose_ends(head, body, candidates, layout.source, layout.target)
    layout.source, layout.target = ends
    for column in sorted({*candidates} - {*ends}):
        name = head.cell(column) if head else ""
        numbered = f"column {layout.margin + column + 1}"
        layout.attributes[name if name and name not in layout.attributes else numbered] = column
    account.note(_how_it_was_read(head, body[0], ends, layout.margin))

    _read_links(draft, head, body, layout, width)
    _follow_stated_direction(draft, above)
    _unify_spellings(draft)
    draft.add_ends()
    if head:
        account.use([head.line])
        draft.has_gephi_headings = [loosely(head.cell(end)) for end in ends] == ["source", "target"]
    if not columns_given and not (head and columns.named_ends(head)):
        not_edges.refuse_other_tables(draft, head is not None)
        not_edges.refuse_lists_of_neighbours(draft, head.cell(ends[1]) if head else "")
    for table in node_tables:
        describe_nodes(draft, table)
    return draft
