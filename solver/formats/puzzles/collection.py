"""What the readers of puzzle boards and Sudokus share: a file may hold one, or many."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from solver.errors import InputError
from solver.formats.files import NUMBER
from solver.formats.reading import Lines, Source
from solver.formats.reading.account import COMMENT, TITLE, Accounted, fault
from solver.text.messages import Message, msg

Item = TypeVar("Item")

_COMMENT = re.compile(r"(#|//|%).*")
_WORD = re.compile(r"(?<![^\W\d_])(?!None\b|null\b|[xXー]{2})[^\W\d_]{2}")
_ONE_LINE_SUDOKU = re.compile(r"[\d.]{81}")
"""A Sudoku on one line may share that line with a name or a rating."""
ROLE = re.compile(
    r"(?P<goal>goal|target|final|\bend|目標|ゴール)|start|initial|初期", re.IGNORECASE
)
_ONLY_A_ROLE = re.compile(rf"\W*+({ROLE.pattern})( state| board)?\W*+", re.IGNORECASE)
_SAYS_MORE = re.compile(r"[:=]\s*+\w|\d\W?\d\W?\d")
_LABEL = re.compile(r"\W*+([^\W\d_][\w ()\"']{0,40}+)[:=]\s*+(?:[\w.]++\()?")

Group = tuple[str, Lines]
"""A title, which may be empty, and the lines below it."""


@dataclass
class PuzzleReading(Accounted):
    summary: Message
    options: dict[str, str]
    """The problem's options that the file sets, such as `start`."""
    count: int = 1
    """How many puzzles the file holds."""


def titled_groups(source: Source) -> Iterator[Group]:
    """The lines that hold cells. A title, or a label such as “Goal:”, begins another group."""
    title, lines = "", Lines()
    source.account.use(number for number, line in source.joined_lines if not line.strip())
    for number, raw in source.joined_lines:
        whole = unicodedata.normalize("NFKC", raw)
        line = _COMMENT.sub("", whole)
        is_comment = line != whole and not line.strip()
        label = _LABEL.match(line)
        if label and re.search(r"\d", rest := line[label.end() :]) and not _WORD.search(rest):
            heading, line = label[1], rest
        elif is_comment or (_WORD.search(line) and not _ONE_LINE_SUDOKU.search(line)):
            source.account.leave_out([number], COMMENT if is_comment else TITLE)
            source.account.use([number] if _ONLY_A_ROLE.fullmatch(line) else [])
            # “# goal” is a title for the next board, but “# goal: blank first” is only a comment.
            heads_a_board = not is_comment or (ROLE.search(whole) and not _SAYS_MORE.search(whole))
            heading, line = whole if heads_a_board else "", ""
        else:
            heading = ""
        if heading:
            if lines:
                yield title, lines
            title, lines = heading, []
        if line.strip(" "):
            lines.append((number, line))
    if lines:
        yield title, lines


def choose(items: Sequence[Item], number: int | None, source: Source, nothing: Message) -> Item:
    if not items:
        raise fault(nothing)
    if (number or 1) > len(items):
        why = msg("There is no number {number:,}. The file holds {n:,}.", number=number)
        raise InputError(NUMBER.name, why.using(n=len(items)))
    if len(items) > 1:
        note = msg("The file holds {n:,}, and this is number {number:,}. Choose with “{option}”.")
        source.account.note(note.using(n=len(items), number=number or 1, option=NUMBER.named))
    return items[(number or 1) - 1]
