"""A row of heights. A move goes one place to the left or the right."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from typing import Any, ClassVar, Self

from solver.errors import InputError
from solver.family import Example, FormHints
from solver.formats import files
from solver.formats.typed import FULL_WIDTH, split_lines
from solver.local.problem import LocalProblem, Move, Neighbour, Value, show
from solver.options import Choice, Text, Whole, read_number
from solver.running.dice import Dice
from solver.text.messages import Message, excerpt, msg

MAX_PLACES, MAX_HEIGHT, MAX_DECIMALS, MAX_TEXT_LENGTH = 200, 1_000_000, 6, 10_000
TEXTS = {
    "hills": "2 1 2 4 6 7 5 3 4 6 9 11 13 12 8 5 6 8 7 4",
    "foothills": "1 3 5 4 2 3 6 7 5 4 6 9 12 10 7 4 5 3",
    "plateau": "1 2 4 4 4 4 6 9 7 3 5 5 5 2",
}
EXAMPLES = (
    Example(
        msg("Three hills"),
        msg("Where a climb ends depends on where it starts."),
        {"example": "hills"},
    ),
    Example(
        msg("Foothills"),
        msg("Hill climbing stops on the first peak that it meets."),
        {"example": "foothills", "start": "1"},
    ),
    Example(
        msg("A plateau"),
        msg("Only sideways moves can cross level ground."),
        {"example": "plateau", "start": "1", "sideways": "20"},
    ),
)
EXAMPLE = Choice(
    "example",
    msg("Example"),
    msg("A built-in landscape."),
    "hills",
    choices={each.options["example"]: each.title for each in EXAMPLES},
)
TEXT = Text(
    "text", msg("Heights"), msg("A row of heights. Higher is better."), longest=MAX_TEXT_LENGTH
)
START = Whole(
    "start",
    msg("Start"),
    msg("The place to start from, counted from 1. By default, the seed picks one."),
    low=1,
    high=MAX_PLACES,
)

_WORD = re.compile(r'[^\s,;、\[\](){}"]+')
# A comment or a code fence. A spreadsheet's errors, such as #N/A and #DIV/0!, are no comments.
_IGNORED = re.compile(r"#(?!N/A|[A-Z/0]{3,9}[!?]).*|^\s*```\w*\s*$")
_EMPTY_CELL = re.compile(r'(?:[,;] *[,;]|""[,;\n])(?= *"?[-−+.]?\d)')


def _one_number_or_two(row: str) -> re.Match[str] | None:
    """Finds a comma or a space that may be inside a number, as in 1,5 or 1 000."""
    # Commas that are the only separators cannot be decimal commas.
    has_other_separators = re.search(r"\d(?:\s+|\s*;\s*|, +)[-−+]?\.?\d", row)
    comma = re.search(r"\d{1,9},\d+", row) if has_other_separators else None
    return comma or re.search(r'\d{1,9}[,\s]0\d\d\b|(?<=")[-−+]?\d{1,9},\d+', row)


def _blanked(line: str) -> str:
    """The line with spaces for its comment. Every character keeps its index."""
    return _IGNORED.sub(lambda ignored: " " * len(ignored[0]), line.translate(FULL_WIDTH))


def split_at_heights(text: str) -> list[str]:
    """Cuts the text so that every second piece is a height, which an edit can then replace.

    >>> split_at_heights("[1, 25]  # 2 places")
    ['[', '1', ', ', '25', ']  # 2 places']
    """
    lines = split_lines(text)
    text, words = "\n".join(lines), _WORD.finditer("\n".join(map(_blanked, lines)))
    cuts = [0, *(cut for word in words for cut in word.span()), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def read_heights(text: str, option: str = "text") -> list[Decimal]:
    """
    >>> [*map(str, read_heights("[1, 2.5, -3]"))]
    ['1', '2.5', '-3']
    """

    def mistake(why: Message, **values: object) -> InputError:
        return InputError(option, why.using(**values))

    lines = [_IGNORED.sub("", line.translate(FULL_WIDTH)) for line in split_lines(text)]
    row = "\n".join(lines).strip()
    if unclear := _one_number_or_two(row):
        why = msg("“{text}” could be one height or two. Write a decimal with a point.")
        raise mistake(why, text=excerpt(unclear[0]))
    widths = [len(found) for found in map(_WORD.findall, lines) if found]
    if len(widths) > 1 and set(widths) == {2}:
        raise mistake(msg("This has two columns. Give the heights alone, without their places."))
    words = _WORD.findall(row)
    if not 0 < len(words) <= MAX_PLACES:
        why = msg("Give 1 to {most} heights, as in 1 3 5 4. This has {count:,}.")
        raise mistake(why, most=MAX_PLACES, count=len(words))
    heights = []
    for place, word in enumerate(words, 1):
        height = read_number(word)
        if height is None or abs(height) > MAX_HEIGHT or height != round(height, MAX_DECIMALS):
            why = msg(
                "Place {place} (“{text}”) is not a height. "
                "Give a number within ±{most:,}, with up to {decimals} decimals."
            )
            raise mistake(
                why, place=place, text=excerpt(word), most=MAX_HEIGHT, decimals=MAX_DECIMALS
            )
        heights.append(height + 0)  # Adding 0 turns −0 into 0.
    if gap := _EMPTY_CELL.search(row):
        place = len(_WORD.findall(row, endpos=gap.end())) + 1
        raise mistake(msg("Place {place} has no height."), place=place)
    return heights


class Landscape(LocalProblem[int]):
    """Climb to the highest place in a row of heights."""

    kind, title, position = "landscape", msg("Landscape"), 2
    options = (EXAMPLE, TEXT, files.FILE, files.ENCODING, START)
    must_fit: ClassVar = {"text": ("start",), "example": ("start",)}
    direction, value_name, examples = 1, msg("height"), EXAMPLES
    reading_note = msg("The search sees only the two places next to it.")
    success = msg(
        "**Found** the highest place. A real search could not know that it is the highest."
    )
    caveat = msg("There is a higher place.")

    def __init__(self, text: str, start: int | None = None, source: str = "text") -> None:
        """`start` counts from 1, and a state from 0."""
        self.text, self.heights = text, read_heights(text, source)
        self.start, self.best_possible = start and start - 1, max(self.heights)
        if start and start > len(self.heights):
            why = msg("The landscape has {count} places, so it has no place {start}.", start=start)
            raise InputError(START.name, why.using(count=len(self.heights)))

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        source, start = files.source_given(values), values.get(START.name)
        files.refuse_without_a_file(values, files.ENCODING)
        if source == files.FILE.name:
            return cls(files.read_text(values, MAX_TEXT_LENGTH), start, source)
        return cls(values.get(TEXT.name) or TEXTS[values.get(EXAMPLE.name, EXAMPLE.default)], start)

    @classmethod
    def form_hints(cls, given: Mapping[str, str], problem: Any) -> FormHints:
        return {TEXT.name: TEXTS.get(given.get(EXAMPLE.name, EXAMPLE.default), "")}, {}

    def settings(self) -> dict[str, object]:
        return {START.name: None if self.start is None else self.spell(self.start)}

    @property
    def text_to_edit(self) -> str:
        return self.text

    def random_state(self, dice: Dice) -> int:
        return dice.roll(0, len(self.heights) - 1)

    def value(self, state: int) -> Decimal:
        return self.heights[state]

    def neighbours(self, state: int) -> list[Neighbour]:
        places = [place for place in (state - 1, state + 1) if 0 <= place < len(self.heights)]
        return [Neighbour(place, self.heights[place]) for place in places]

    def after(self, state: int, move: Move) -> int:
        return move

    def describe(self, value: Value) -> Message:
        return msg("height {value}", value=show(value))

    def describe_move(self, state: int, move: Move) -> Message:
        told = msg("right to place {place}") if move > state else msg("left to place {place}")
        return told.using(place=move + 1)

    def spell(self, state: int) -> int:
        return state + 1
