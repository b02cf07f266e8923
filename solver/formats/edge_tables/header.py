"""Which rows of a table are comments, and which one is the header of an edge list."""

from collections import Counter
from itertools import dropwhile, permutations, starmap
from string import digits

from solver.formats.drafts import COST_WORDS
from solver.formats.edge_tables.columns import NODE_HEADING, ROW_NUMBER, is_pair, named_ends
from solver.formats.files import HEADER
from solver.formats.graph import loosely
from solver.formats.reading import Row, any_quantity, fault, is_quantity
from solver.text.messages import msg

_COMMENT_MARKS = "#%/"


def find_comments(rows: list[Row]) -> set[int]:
    """The line numbers of rows that start with a mark such as #, unless it is part of a name."""
    if not (marked := [row for row in rows if row.is_marked]):
        return set()
    plain = [row for row in rows if not row.is_marked]
    widths = {len(row.cells) for row in plain}
    names = {cell for row in plain for cell in row.cells[:2]}
    second_cells = (row.cells[1] for row in marked if len(row.cells) > 1)
    names |= {cell for cell in second_cells if cell[:1] in _COMMENT_MARKS}

    def is_data(row: Row) -> bool:
        first, unmarked = row.cells[0], row.cells[0].lstrip(_COMMENT_MARKS)
        if row.filled < 2 or (widths and len(row.cells) not in widths) or named_ends(row):
            return False
        if first in names and any(map(str.isalnum, "".join(row.cells))):
            return True
        return unmarked[:1].isalnum() and unmarked not in names and row.cells[1] in names

    return {row.line for row in marked if not is_data(row)}


def named_header(rows: list[Row]) -> int | None:
    """The index of a row that names the columns with words such as “from” and “to”."""
    for top, row in enumerate(rows[:20]):
        if ends := named_ends(row):
            if COST_WORDS & {*map(loosely, row.cells)}:
                return top
            # "Start,End,4" is an edge, and so is any row whose names are in use as nodes.
            others = rows[:top] + rows[top + 1 : top + 200]
            columns = (0, *ends)  # A matrix names its nodes down its first column.
            used = {other.cell(n) for other in others if other.cells != row.cells for n in columns}
            if not {row.cell(end) for end in ends} & used and not any(map(any_quantity, row.cells)):
                return top
    return None


def _has_words_over_numbers(row: Row, below: list[Row]) -> bool:
    if {*row.cells[:2]} & {cell for other in below for cell in other.cells[:2]}:
        return False
    for column, cell in enumerate(row.cells[:100]):
        numbers = [is_quantity(text) for other in below if (text := other.cell(column))]
        is_word = cell and not cell[0].isdigit() and not is_quantity(cell)
        is_evidence = column > 1 or (all(numbers) and not any(map(any_quantity, row.cells)))
        if is_word and is_evidence and sum(numbers) > 0.7 * len(numbers):
            return True
    return False


def _heads_row_numbers(row: Row, below: list[Row]) -> bool:
    """Whether the row starts with “id” or an empty cell (pandas), above numbered rows."""
    is_numbered = all(other.cells[0].isdecimal() for other in below)
    corner = loosely(row.cells[0])
    return is_numbered and row.filled > 1 and (not corner or bool(ROW_NUMBER.fullmatch(corner)))


def _has_only_unique_words(row: Row, below: list[Row]) -> bool:
    """Whether the row is a header, judging by words that no other row has. Asks if unsure."""
    if any(map(is_quantity, row.cells)):
        return False
    words = [loosely(cell) for cell in row.cells[:100] if cell]
    cells = {cell for other in below for cell in other.cells}
    # Ignore trailing digits: R1 and R2 are nodes if R3 is one.
    stems = {loosely(cell).rstrip(digits) for cell in cells}
    if any(word.rstrip(digits) in stems for word in words):
        return False
    if words[:2] == ["u", "v"] and not any(len(cell) == 1 and cell.islower() for cell in cells):
        return True
    if max(map(len, words)) <= 2 and min(map(len, cells - {""})) <= 2:
        return False
    if all(map(NODE_HEADING.fullmatch, words)) or any(starmap(is_pair, permutations(words, 2))):
        return True
    uses = Counter(cell for other in below for cell in {*other.cells})
    if all(any(uses[cell] > 1 for cell in other.cells) for other in below):
        return True  # Every other row shares a node with some row, and this one does not.
    why = msg("It is not clear whether this row is a header or an edge. Choose with “{option}”.")
    raise fault(why.using(option=HEADER.named), row.line, HEADER.name)


def _without_comment_mark(head: Row, below: list[Row]) -> Row:
    """In a space-separated table, the # of “# from to” would shift the headings by one."""
    starts_with_mark = head.cells[0] and not head.cells[0].strip(_COMMENT_MARKS)
    is_wider = all(len(row.cells) < len(head.cells) for row in below[:200])
    return Row(head.line, head.cells[1:]) if starts_with_mark and is_wider else head


def split_header(
    rows: list[Row], comments: set[int], stated: bool | None
) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below any titles, without the comments."""
    if stated is not False and (top := named_header(rows)) is not None:
        body = [row for row in rows[top + 1 :] if row.line not in comments]
        return _without_comment_mark(rows[top], body), body
    rows = [row for row in rows if row.line not in comments]
    rows = list(dropwhile(lambda row: row.filled < 2, rows))
    if stated is False:
        return None, rows
    for top, row in enumerate(rows[:-1][:10]):
        below = rows[top + 1 :]
        sample = below[:49]
        is_as_wide = len(row.cells) >= below[0].filled
        if is_as_wide and (_has_words_over_numbers(row, sample) or _heads_row_numbers(row, sample)):
            return row, below
        if row.filled >= max(other.filled for other in sample):
            if stated or _has_only_unique_words(row, below):
                return row, below
            break
    return (rows[0], rows[1:]) if stated and rows else (None, rows)
