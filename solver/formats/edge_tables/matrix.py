"""An adjacency matrix: the cell in row A and column B is the cost from A to B."""

import re
from collections import Counter
from typing import NamedTuple

from solver.formats.drafts import ESTIMATE, Draft, Link, check_size
from solver.formats.graph import Graph, loosely
from solver.formats.reading.account import TITLE, Account, Reason, fault
from solver.formats.reading.amounts import any_quantity, is_quantity
from solver.formats.reading.table import Layout, Row
from solver.text.messages import excerpt, msg

_NamedRows = list[tuple[str, Row]]
_INFINITE = {"inf", "+inf", "infinity", "∞"}
_NO_EDGE = {"", "-", "–", "—", ".", "x", "×", "na", "n/a", "#n/a", "nan", "null", "none"}
_NO_EDGE |= {"false", "no", *_INFINITE}
_TICKS = {"true", "yes", "✓", "✔", "○", "◯", "〇"}
_MAX_EXTRA_COLUMNS = 3
_TOTALS = {"total", "totals", "sum", "grand total", "合計", "計"}
_TOTALS_ROW = Reason(msg("totals"), True)


def _all_costs(rows: list[Row], first: int) -> bool:
    cells = (cell for row in rows[:20] for cell in row.cells[first:])
    words = _NO_EDGE | _TICKS
    return all(cell.lower() in words or is_quantity(cell) for cell in cells)


def _column_names(head: Row, body: list[Row]) -> list[str] | None:
    """The names over the columns, if the rows are named to match."""
    if len(body) > len(head.cells) + 2:
        return None
    # R leaves the corner cell out.
    cornerless = head.cells[0] and max(len(row.cells) for row in body) > len(head.cells)
    names = head.cells if cornerless and head.cells[0] == body[0].cells[0] else head.cells[1:]
    row_names, column_names = {loosely(row.cells[0]) for row in body}, set(map(loosely, names))
    shared = len(column_names & row_names)
    alike = shared >= max(2, len(names) * 0.6) and len(row_names) == len(body)
    named_cells = column_names & {loosely(cell) for row in body[:20] for cell in row.cells[1:]}
    if any(name not in _NO_EDGE and not is_quantity(name) for name in named_cells):
        return None  # Each row lists a node's neighbours.
    alike_but_one = shared >= max(3, len(names) - 1)
    in_order = names[:2] == [row.cells[0] for row in body[:2]]
    has_no_corner = not head.cells[0] and _all_costs(body, 1)
    # Numbered nodes can make the first edge of a short list look like a heading.
    numbered = head.cells[0] and _all_costs([head], 0) and not (in_order and alike_but_one)
    return names if (alike and not numbered) or (has_no_corner and len(names) > 1) else None


def _undo_r_renaming(names: list[str], labels: list[str]) -> list[str]:
    """R renames the column “New York” to New.York, and the column of row 1 to V1 or X1."""
    fits = len(names) == len(labels) and all(
        name in (re.sub(r"\W", ".", label), f"V{label}", f"X{label}")
        for name, label in zip(names, labels, strict=True)
    )
    return labels if fits else names


def _named_draft(names: list[str], body: _NamedRows, account: Account) -> Draft:
    """Read a labelled matrix. Its last row or columns may hold totals, estimates or remarks."""
    if len(body) > 1 and loosely(body[-1][0]) in _TOTALS:
        account.leave_out([body[-1][1].line], _TOTALS_ROW)
        body = body[:-1]
    last, heading = len(names) - 1, loosely(names[-1])
    cells = {name: cell for name, row in body if (cell := row.cell(last)).lower() not in _NO_EDGE}
    has_costs = any(c.lower() in _TICKS or is_quantity(c) for c in cells.values())
    h_is_a_node = "".join(names).lower().endswith("efgh")
    estimates = ESTIMATE.fullmatch(heading) and not h_is_a_node
    is_extra = estimates or heading in _TOTALS or (cells and not has_costs)
    if not is_extra or heading in {loosely(name) for name, _ in body}:
        return _draft(names, body, account)
    rest = [(name, Row(row.line, row.cells[:last])) for name, row in body]
    may_have_more = 1 < last <= len(body) + _MAX_EXTRA_COLUMNS
    draft = (_named_draft if may_have_more else _draft)(names[:last], rest, account)
    if estimates:
        find = Graph(list(draft.nodes), []).find
        draft.nodes |= {find(name) or name: {"h": h} for name, h in cells.items()}
        account.note(msg("The column “{name}” holds the estimates.", name=excerpt(names[-1])))
    else:
        account.note_unused(msg("These columns are not used: {names}."), names[-1:])
    return draft


def _is_square(rows: list[Row], size: int) -> bool:
    if len(rows) != size or max(len(row.cells) for row in rows) != size or not _all_costs(rows, 0):
        return False
    # Three edges with their costs make a square too, but seldom one with an empty diagonal.
    return size > 4 or all(any_quantity(row.cell(n)) in (None, 0, -1) for n, row in enumerate(rows))


def _note_doubtful_costs(draft: Draft) -> None:
    costs = Counter(link.attributes.get("cost", "") for link in draft.links)
    if nines := [cost for cost, n in costs.items() if n > 1 and re.fullmatch(r"9{3,}", cost)]:
        note = msg("{cost} was read as a cost. If it means no edge, write inf or -1.")
        draft.account.note(note.using(cost=nines[0]))
    loops = (link.source for link in draft.links if link.source == link.target)
    note = msg("The diagonal is not empty, so these nodes have an edge to themselves: {names}.")
    draft.account.note_unused(note, loops)


def _draft(names: list[str], body: _NamedRows, account: Account) -> Draft:
    draft = Draft(msg("Adjacency matrix"), account)
    for name in names:
        draft.add_node(name, {})
    texts = {cell for _, row in body for cell in row.cells}
    zeros = {text for text in texts if any_quantity(text) == 0}
    absent = {text for text in texts if text.lower() in _NO_EDGE}
    ticks = {text for text in texts if text.lower() in _TICKS}
    if not ticks and not any(map(any_quantity, texts)):  # x marks an edge if there are no costs.
        ticks = {text for text in texts if text.lower() == "x"}
    minus_ones = {text for text in texts if any_quantity(text) == -1}
    absent |= minus_ones
    zero_is_edge = bool(minus_ones) or any(text.lower() in _INFINITE for text in texts)
    find, has_zero_off_diagonal = Graph(names, []).find, False
    for label, row in body:
        if not label:
            raise fault(msg("This row of the matrix has no name."), row.line)
        if (source := find(label)) is None:
            raise fault(msg("No column is named “{name}”.", name=excerpt(label)), row.line)
        if len(row.cells) > len(names):
            raise fault(msg("This row has more cells than the matrix has columns."), row.line)
        for target, cell in zip(names, row.cells, strict=False):
            if cell in zeros:
                has_zero_off_diagonal |= source != target
                if source == target or not zero_is_edge:
                    continue
            if cell in ticks:
                if source != target:
                    draft.links.append(Link(source, target, False, {}, row.line))
            elif cell not in absent:
                draft.links.append(Link(source, target, False, {"cost": cell}, row.line))
        check_size(edges=len(draft.links))
        account.use([row.line])
    if minus_ones:
        account.note(msg("A -1 was read as no edge."))
    if has_zero_off_diagonal and zero_is_edge:
        account.note(msg("A 0 off the diagonal was read as an edge that costs nothing."))
    elif has_zero_off_diagonal:
        account.note(msg("A 0 was read as no edge. If 0 is a cost, write inf for no edge."))
    _note_doubtful_costs(draft)
    draft.states_direction = draft.has_reverse_edges  # A triangular matrix leaves it open.
    return draft


class _Matrix(NamedTuple):
    head: Row | None
    names: list[str]
    body: _NamedRows
    """Each row's costs, with the name of the node that they lead from."""
    rows_are_named: bool = False


def _find(rows: list[Row], header: bool | None) -> _Matrix | None:
    for top, head in enumerate(rows[:-1][:10]):
        body = rows[top + 1 :]
        if header is not False and (names := _column_names(head, body)):
            named = [(row.cells[0], Row(row.line, row.cells[1:])) for row in body]
            return _Matrix(head, _undo_r_renaming(names, [name for name, _ in named]), named, True)
        if head.filled < 2 or head.is_marked:
            continue
        if not header and _is_square(rows[top:], len(body) + 1):
            names = [str(number) for number in range(1, len(body) + 2)]
            return _Matrix(None, names, list(zip(names, rows[top:], strict=True)))
        if header is not False and _is_square(body, head.filled) and "" not in head.cells:
            return _Matrix(head, head.cells, list(zip(head.cells, body, strict=True)))
        if _all_costs([head], 2 if len(head.cells) > 2 else 0):
            break  # This row is an edge and not a title, so no matrix follows.
    return None


def read_matrix(
    rows: list[Row], account: Account, header: bool | None, layout: Layout | None = None
) -> Draft | None:
    """The matrix in these rows, below any titles, or None if they are not one."""
    if not (found := _find(rows, header)):
        return None
    head, names, body, rows_are_named = found
    above = [row for row in rows[: -len(body)] if row is not head]
    account.leave_out((row.line for row in above if not row.is_marked), TITLE)
    account.use([head.line] if head else [])
    if not head:
        account.note(msg("The matrix has no names, so its nodes are numbered from 1."))
    if not head and {cell for _, row in body for cell in row.cells} == {"0", "1"}:
        account.note(msg("If these rows of 0 and 1 are a maze, read the file as a grid."))
    if layout:
        layout.show(head, rows[-len(body) :])
        layout.is_matrix = True
    return (_named_draft if rows_are_named else _draft)(names, body, account)
