"""Chooses the two columns of an edge list that hold the nodes."""

import re
from itertools import combinations

from solver.errors import InputError
from solver.formats.drafts import COST_WORDS
from solver.formats.files import FROM_COLUMN, TO_COLUMN
from solver.formats.graph import loosely
from solver.formats.reading import Row, fault, is_quantity, some_of
from solver.options import OptionName, read_number
from solver.text.messages import Message, excerpt, msg

Ends = tuple[int, int]


def _heading(words: str) -> re.Pattern[str]:
    return re.compile(rf"[#%]?\s*(node[ _]?)?({words})([ _]?(node|vertex|city))?([ _]?(id|name))?")


_FROM = _heading("from|source|src|start|origin|von|de|desde|origen|始点|起点|出発地?|node[ _]?1")
_TO = _heading(
    "to|target|dst|dest|destination|end|nach|à|vers|hasta|destino|終点|到着地?|目的地|node[ _]?2"
)
NODE_HEADING = re.compile(
    r"(node|vertex|city|town|place|station|stop|state|name|neighbou?r|parent|child|successor)s?"
    r"|ノード|頂点|状態"
)
_PAIR = re.compile(
    r"(.+)1\n(?:\1)2|(.+)a\n\2b|(?:from|source|origin)(.+)\n(?:to|target|destination)\3"
    r"|u\nv|(?:node|vertex|city|state)\n(?:neighbou?r|successor)|parent\nchild"
)
ROW_NUMBER = re.compile(r"(edge|row)[ _]?(id)?|id|index|no\.?|#")
_FLAGS = {"yes", "no", "true", "false", "-", "n/a"}
_CONTROLS = OptionName("from_column and to_column", msg("the menus above them"))


def node_columns(headings: list[str]) -> list[int]:
    return [at for at, word in enumerate(headings) if word == "id" or NODE_HEADING.fullmatch(word)]


def named_ends(row: Row) -> Ends | None:
    """The indexes of the columns with headings such as “from” and “to”, if the row has both."""
    words = [loosely(cell) for cell in row.cells[:100]]
    sources, targets = ([n for n, w in enumerate(words) if p.fullmatch(w)] for p in (_FROM, _TO))
    return (sources[0], targets[0]) if sources and targets else None


def is_pair(first: str, second: str) -> bool:
    """Whether two headings go together, as Town1 and Town2, or From stop and To stop, do."""
    return bool(_PAIR.fullmatch(f"{loosely(first)}\n{loosely(second)}"))


def ask_for_columns(why: Message, line: int | None) -> InputError:
    how = msg("{why} To read it as edges, choose the columns with {controls}.", controls=_CONTROLS)
    return fault(how.using(why=why), line, FROM_COLUMN.name)


def column_named(asked: str, option: str, head: Row | None, width: int, margin: int) -> int:
    """A column's index, given its number in the file (from 1) or else its heading."""
    number = read_number(asked)
    if number is not None and number in range(margin + 1, margin + width + 1):
        return int(number) - margin - 1
    headings = head.cells if head else []
    if asked in headings:
        return headings.index(asked)
    if loosely(asked) in (folded := [*map(loosely, headings)]):
        return folded.index(loosely(asked))
    why = msg("The table has no column “{name}”. Choose one of {names}.", name=excerpt(asked))
    known = [*filter(None, headings)] or range(margin + 1, margin + width + 1)
    raise InputError(option, why.using(names=some_of(known)))


def _mostly_numbers(cells: set[str]) -> bool:
    return 2 * sum(map(is_quantity, cells)) >= len(cells)


def _starts_with_a_pair(columns: list[int]) -> bool:
    """Whether exactly two are adjacent at the start, as the names are in: A, B, 4, motorway."""
    return columns[0] + 1 in columns and columns[0] + 2 not in columns


def choose_ends(
    head: Row | None, body: list[Row], columns: range, source: int | None, target: int | None
) -> Ends:
    """The columns that were asked for, with a guess for any that was not."""
    if source is None or target is None:
        guessed = _guess_ends(head, body, columns)
        if source is None:
            source = guessed[0] if guessed[0] != target else guessed[1]
        if target is None:
            target = guessed[1] if guessed[1] != source else guessed[0]
    if source == target:
        raise InputError(TO_COLUMN.name, msg("From and To must be different columns."))
    return source, target


def _guess_ends(head: Row | None, body: list[Row], columns: range) -> Ends:
    """Guess by the headings, or else by the values that two columns share, or else by position."""
    if head and (named := named_ends(head)):
        return named
    titles = {n: loosely(head.cell(n)) if head else "" for n in columns}
    sample = [row for row in body[:1000] if row.filled > 1]
    values = {n: {loosely(row.cell(n)) for row in sample} - {""} for n in columns}
    usable = [n for n in columns if titles[n] not in COST_WORDS]
    if len(columns) > 2:
        usable = [n for n in usable if values[n] - _FLAGS or not sample]
    if len(unnumbered := [n for n in usable if not ROW_NUMBER.fullmatch(titles[n])]) > 2:
        usable = unnumbered
    if len(usable) < 2:
        if head:
            raise ask_for_columns(msg("Two columns must hold nodes."), head.line)
        return 0, 1
    first = usable[0], usable[1]
    textual = [n for n in usable if not _mostly_numbers(values[n])]
    # Numbers beside two columns of names are costs, unless the numbers come first.
    starts_with_text = any(column in textual for column in first)
    named_nodes = len(textual) > 1 and starts_with_text
    pairs = list(combinations(textual if named_nodes else usable, 2))
    either_way = [*pairs, *((b, a) for a, b in pairs)]
    if len(paired := [(a, b) for a, b in either_way if is_pair(titles[a], titles[b])]) == 1:
        return paired[0]
    shared = [(a, b) for a, b in pairs if values[a] & values[b]]
    if not named_nodes:
        # Node numbers may equal costs by chance, so trust position more than shared values.
        if first in shared or (len(textual) < 2 and not starts_with_text):
            return first
        shared = shared or [first]
    if len(shared) == 1:
        return shared[0]
    if not shared and (len(textual) == 2 or _starts_with_a_pair(textual)):
        return textual[0], textual[1]
    why = msg("It is not clear which columns hold the nodes.")
    raise ask_for_columns(why, (head or body[0]).line)
