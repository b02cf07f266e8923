"""Tables of nodes that share a file with an edge list: estimates, places or labels."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, starmap, zip_longest

from solver.formats.drafts import ESTIMATE, Draft
from solver.formats.edge_tables.columns import NODE_HEADING, is_pair, named_ends, node_columns
from solver.formats.graph import Graph, loosely
from solver.formats.reading import TITLE, Reason, Row, fault
from solver.formats.reading.amounts import is_numeral
from solver.text.messages import excerpt, msg

_DIGIT = re.compile(r"\d")
_NODE_ATTRIBUTE = re.compile(rf"{ESTIMATE.pattern}|x|y|lat(itude)?|lon(g|gitude)?|lng|label")
_USED_NODE_ATTRIBUTE = re.compile(rf"{_NODE_ATTRIBUTE.pattern}|id|name|start|goal")
_TITLED_ESTIMATES = re.compile(r"\W*+(h|heuristics?|estimates?|推定値)\b")
_TITLED_NODES = re.compile(r"\W*+(nodes|vertices|places|cities|coordinates|positions)\b")
_TITLED_EDGES = re.compile(r"\b(edges|roads|links|arcs)\b")
_NO_HEADINGS = Reason(msg("a table of nodes, which needs headings such as “node” and “h”"), True)


@dataclass
class Section:
    titles: list[Row] = field(default_factory=list)
    head: Row | None = None
    body: list[Row] = field(default_factory=list)
    set_apart: bool = True
    """Whether a title, a header or an empty line comes before it."""

    @property
    def title(self) -> str:
        return loosely(" ".join(self.titles[-1].cells)) if self.titles else ""

    @property
    def headings(self) -> list[str]:
        return [loosely(cell) for cell in self.head.cells[:100]] if self.head else []


def _is_name_and_numbers(row: Row) -> bool:
    cells = row.cells
    return is_numeral(cells[-1]) and not is_numeral(cells[0]) and all(map(is_numeral, cells[1:]))


def _is_heading(row: Row, below: Row | None, is_first: bool) -> bool:
    if below is None or _DIGIT.search("".join(row.cells)):
        return False
    words = [loosely(cell) for cell in row.cells[:20]]
    if "id" in words and "label" in words:
        return True
    has_numbers_below = _DIGIT.search("".join(below.cells))
    return bool(has_numbers_below and (is_first or any(map(NODE_HEADING.fullmatch, words))))


def _sections(rows: list[Row], comments: set[int]) -> list[Section]:
    spacing = min((below.line - row.line for row, below in pairwise(rows)), default=1)
    section, shape = Section(), False
    sections = [section]
    for row, below in zip_longest(rows, rows[1:]):
        is_title = row.line in comments or row.filled < 2
        after_a_gap = bool(section.body) and row.line - section.body[-1].line > spacing
        is_heading = not is_title and _is_heading(row, below, after_a_gap or not section.body)
        shape, shape_above = _is_name_and_numbers(row), shape
        if section.body and (is_title or is_heading or after_a_gap):
            sections.append(section := Section())
        elif section.body and shape != shape_above and not _has_node_header(section):
            sections.append(section := Section(set_apart=False))
        if is_title:
            section.titles.append(row)
        elif is_heading and not section.head:
            section.head = row
        else:
            section.body.append(row)
    return sections


def _has_node_header(section: Section) -> bool:
    """Whether its header is like “Node, h” or “Id, x, y”."""
    if not (section.head and node_columns(section.headings)) or named_ends(section.head):
        return False
    return any(map(_NODE_ATTRIBUTE.fullmatch, section.headings))


def _describes_nodes(section: Section, after: Section | None, first_cells: set[str]) -> bool:
    body = section.body
    is_paired = any(starmap(is_pair, pairwise(section.headings)))
    if not body or is_paired or (section.head and named_ends(section.head)):
        return False
    key = node_columns(section.headings)[0] if _has_node_header(section) else 0
    names = {row.cell(key) for row in body}
    if len(names) < len(body):
        return False
    if _has_node_header(section):
        others = {cell for row in body for cell in row.cells if cell != row.cell(key)}
        return all(map(is_numeral, others & names))
    titled_as_nodes = _TITLED_NODES.match(section.title) and not _TITLED_EDGES.search(section.title)
    if titled_as_nodes and after and _TITLED_EDGES.search(after.title):
        return True
    if _TITLED_ESTIMATES.match(section.title) and all(len(row.cells) == 2 for row in body):
        return all(is_numeral(row.cells[1]) for row in body)
    if not all(_is_name_and_numbers(row) and row.cells[1] not in first_cells for row in body):
        return False
    if section.set_apart and (after is None or after.set_apart):
        return len(body) > 1 or section.head is not None
    # With no title or gap before it, a node table must list every node that an edge leaves.
    return len(body) > 2 and len(body) >= len(first_cells) - 1


def _refuse_another_table(section: Section, above: Row) -> None:
    """Refuse a narrower table that starts like “Town, County” or “start, A”: it has no edges."""
    first = section.head or section.body[0]
    word = loosely(first.cells[0])
    is_heading = NODE_HEADING.fullmatch(word) or word in ("start", "goal")
    if section.set_apart and is_heading and first.filled < above.filled:
        why = msg("Another table begins here, which is not understood. Remove it.")
        raise fault(why, first.line)


def split_off_nodes(rows: list[Row], comments: set[int]) -> tuple[list[Row], list[Section]]:
    """The rows that may be edges, and the sections that describe nodes."""
    sections = _sections(rows, comments)
    first_cells = {row.cells[0] for section in sections for row in section.body}
    edges: list[Row] = []
    tables: list[Section] = []
    for section, after in zip_longest(sections, sections[1:]):
        if _describes_nodes(section, after, first_cells):
            tables.append(section)
        else:
            if edges and section.body:
                _refuse_another_table(section, above=edges[-1])
            edges += sorted([*section.titles, *filter(None, [section.head]), *section.body])
    return edges, tables


def describe_nodes(draft: Draft, section: Section) -> None:
    """Add a node table's columns to the attributes of the draft's nodes."""
    account, headings = draft.account, section.headings
    account.leave_out((row.line for row in section.titles), TITLE)
    if not headings and _TITLED_ESTIMATES.match(section.title):
        headings = ["node", "h"]
    if not headings:
        account.leave_out((row.line for row in section.body), _NO_HEADINGS)
        return
    account.use(row.line for row in filter(None, [section.head, *section.body]))
    find = Graph(list(draft.nodes), []).find
    key = max(
        node_columns(section.headings) or [0],
        key=lambda column: sum(find(row.cell(column)) is not None for row in section.body),
    )
    holds_estimates = any(map(ESTIMATE.fullmatch, headings))
    columns = {heading: at for at, heading in enumerate(headings) if at != key}
    unused = [word for word in columns if word and not _USED_NODE_ATTRIBUTE.fullmatch(word)]
    account.note_unused(msg("These columns are not used: {names}."), unused)
    for row in section.body:
        name = row.cell(key)
        if (node := find(name)) is None and holds_estimates:
            raise fault(msg("No edge has the node “{name}”.", name=excerpt(name)), row.line)
        attrs = {heading: row.cell(at) for heading, at in columns.items() if heading not in unused}
        draft.update_node(node or name, attrs)
