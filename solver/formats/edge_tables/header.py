"""Which rows of a table are comments, and which one is the header of an edge list."""

from collections import Counter
from itertools import permutations, starmap
from string import digits

from solver.formats.drafts.costs import COST_WORDS
from solver.formats.edge_tables.columns import NODE_HEADING, ROW_NUMBER, is_pair, named_ends
from solver.formats.files import HEADER
from solver.formats.graph import loosely
from solver.formats.reading.account import fault
from solver.formats.reading.amounts import any_quantity
from solver.formats.reading.table import Row
from solver.text.messages import msg

_MARKS = "#%/"


def find_comments(rows: list[Row]) -> set[int]:
    """The lines of the rows that begin with a mark such as #, unless the mark is part of a name."""
    if not (marked := [row for row in rows if row.is_marked]):
        return set()
    plain = [row for row in rows if not row.is_marked]
    widths = {len(row.cells) for row in plain}
    names = {cell for row in plain for cell in row.cells[:2]}
    names |= {row.cells[1] for row in marked if len(row.cells) > 1 and row.cells[1][:1] in _MARKS}

    def is_data(row: Row) -> bool:
        first, unmarked = row.cells[0], row.cells[0].lstrip(_MARKS)
        if row.filled < 2 or (widths and len(row.cells) not in widths) or named_ends(row):
            return False
        is_one_word = unmarked[:1].isalnum() and unmarked not in names
        return (first in names and any(map(str.isalnum, "".join(row.cells)))) or (
            is_one_word and row.cells[1] in names
        )

    return {row.line for row in marked if not is_data(row)}


def named_header(rows: list[Row]) -> int | None:
    """The place of a row that names the columns with words such as “from” and “to”."""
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
        numbers = [
            any_quantity(text) is not None for other in below if (text := other.cell(column))
        ]
        is_word = cell and not cell[0].isdigit() and any_quantity(cell) is None
        telling = column > 1 or (all(numbers) and not any(map(any_quantity, row.cells)))
        if is_word and telling and sum(numbers) > 0.7 * len(numbers):
            return True
    return False


def _heads_row_numbers(row: Row, below: list[Row]) -> bool:
    """Whether it begins with “id”, or as pandas does with nothing, over rows that are numbered."""
    is_numbered = all(other.cells[0].isdecimal() for other in below)
    corner = loosely(row.cells[0])
    return is_numbered and row.filled > 1 and (not corner or bool(ROW_NUMBER.fullmatch(corner)))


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
    if words[:2] == ["u", "v"] and not any(len(cell) == 1 and cell.islower() for cell in cells):
        return True
    if max(map(len, words)) <= 2 and min(map(len, cells - {""})) <= 2:
        return False
    if all(map(NODE_HEADING.fullmatch, words)) or any(starmap(is_pair, permutations(words, 2))):
        return True
    uses = Counter(cell for other in below for cell in {*other.cells})
    if all(any(uses[cell] > 1 for cell in other.cells) for other in below):
        return True  # Every other row is joined to another.
    why = msg("It is not clear whether this row is a header or an edge. Choose with “{option}”.")
    raise fault(why.using(option=HEADER.named), row.line, HEADER.name)


def _without_its_mark(head: Row, below: list[Row]) -> Row:
    """Where spaces part the cells, the # of “# from to” would shift the headings by one."""
    is_wider = all(len(row.cells) < len(head.cells) for row in below[:200])
    return (
        Row(head.line, head.cells[1:])
        if not head.cells[0].strip(_MARKS) and head.cells[0] and is_wider
        else head
    )


def split_header(
    rows: list[Row], comments: set[int], stated: bool | None
) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below any titles, without the comments."""
    if stated is not False and (top := named_header(rows)) is not None:
        body = [row for row in rows[top + 1 :] if row.line not in comments]
        return _without_its_mark(rows[top], body), body
    rows = [row for row in rows if row.line not in comments]
    rows = rows[next((at for at, row in enumerate(rows) if row.filled > 1), len(rows)) :]
    for top, row in enumerate(rows[:-1][:10] if stated is not False else ()):
        below = rows[top + 1 :]
        sample = below[:49]
        is_as_wide = len(row.cells) >= below[0].filled
        if is_as_wide and (_has_words_over_numbers(row, sample) or _heads_row_numbers(row, sample)):
            return row, below
        if row.filled >= max(other.filled for other in sample):
            if stated or _stands_apart(row, below):
                return row, below
            break
    return (rows[0], rows[1:]) if stated and rows else (None, rows)
