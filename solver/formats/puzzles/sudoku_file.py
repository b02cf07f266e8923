"""Files of Sudokus: one, or a collection with a puzzle on each line or in each nine rows."""

import re
from collections.abc import Iterator

from solver.errors import InputError
from solver.formats.puzzles.collection import PuzzleReading, choose, titled_groups
from solver.formats.puzzles.sudoku import BOXES, COLUMNS, ROWS, RULE, read_sudoku
from solver.formats.reading import Lines, Source
from solver.formats.reading.account import OF_SIZE, fault
from solver.text.messages import counted, msg

FEWEST_GIVENS = 17
"""No puzzle with fewer has a single solution."""

_ON_ONE_LINE = re.compile(r"(?<![\d.])[\d._*-]{81}(?![\d.])")
_CELL = re.compile(r"[\d._*?xX□]")
_SIZE = re.compile(r"\s*+\d{1,4}(?:[ x×]++\d)?\s*+")


def _without_margin(lines: Lines) -> Lines:
    """Remove the empty rows above a spreadsheet's puzzle, and the empty columns to its left."""
    while len(lines) > 9 and not lines[0][1].strip("\t"):
        lines = lines[1:]
    margin = min(len(line) - len(line.lstrip("\t")) for _, line in lines)
    spare = min(margin, max(0, lines[0][1].count("\t") - 8))
    return [(number, line[spare:]) for number, line in lines]


def _split(lines: Lines, source: Source) -> Iterator[Lines]:
    if len(lines) > 1 and _SIZE.fullmatch(lines[0][1]) and len(lines[1][1].strip()) >= 9:
        source.account.leave_out([lines[0][0]], OF_SIZE)
        lines = lines[1:]
    rows = [line for line in lines if not RULE.fullmatch(line[1]) and line[1].strip()]
    if any(len(_CELL.findall(line)) >= 81 for _, line in rows[:3]):
        yield from ([row] for row in rows)
    elif len(rows) < 14 or len(_CELL.findall(rows[0][1])) < 9:
        yield _without_margin(lines) if len(lines) < 100 else lines
    elif len(rows) % 9:
        why = msg("The {n:,} rows from here on do not divide into puzzles of nine.", n=len(rows))
        raise fault(why, rows[0][0])
    else:
        yield from (rows[at : at + 9] for at in range(0, len(rows), 9))


def _puzzles(source: Source) -> Iterator[Lines]:
    for _, lines in titled_groups(source):
        source.account.use(number for number, _ in lines)
        if any(_CELL.search(line) for _, line in lines):
            yield from _split(lines, source)


def _cells(lines: Lines, source: Source) -> bytes:
    text = "\n".join(line for _, line in lines)
    if len(lines) == 1 and (whole := _ON_ONE_LINE.findall(text)):
        # A solution may stand beside its puzzle.
        puzzle = min(whole, key=lambda cells: len(re.findall("[1-9]", cells)))
        if re.search(r"\w", text.replace(puzzle, "", 1)):
            source.account.note(msg("Only the 81 cells on the puzzle's line were read."))
        text = puzzle
    try:
        return read_sudoku(text[:5000], "file")
    except InputError as error:
        raise fault(error.message, lines[0][0]) from None


def looks_like_sudoku(opening: Source) -> bool:
    """Whether digits seldom repeat in a row, column or box, as they would in a matrix or a grid."""
    try:
        lines = next(_puzzles(opening), [])
    except InputError:
        lines = next(titled_groups(opening))[1][:9]
    rows = [line for _, line in lines if not RULE.fullmatch(line)]
    # Any list of edges may happen to have about 81 digits, so a list must pass the test below.
    if len(rows) == 1 and not re.search(r"[\[{]", rows[0]):
        cells = _CELL.findall(rows[0])
        is_nearly_81 = 79 <= len(cells) <= 83 and len(set(cells)) > 2
        return is_nearly_81 or bool(_ON_ONE_LINE.search(rows[0]))
    if not (len(rows) == 1 or 8 <= len(rows) <= 13) or re.search("[SG]", "".join(rows)):
        return False
    try:
        digits = list(_cells(lines, opening))
    except InputError:  # A Sudoku with a typo should still be detected.
        found = [_CELL.findall(row) for row in rows[:9]]
        is_labelled_matrix = found[0][-8:] == [cell for row in found[1:] for cell in row[:1]]
        if is_labelled_matrix or sum(len(row) == 9 for row in found) < 7:
            return False
        padded = "".join("".join(row[:9]).ljust(9) for row in found).ljust(81)
        digits = [int(cell) if cell.isdecimal() else 0 for cell in padded]
    units = ([digits[cell] for cell in unit if digits[cell]] for unit in ROWS + COLUMNS + BOXES)
    clashes = sum(len(unit) - len(set(unit)) for unit in units)
    is_symmetric = all(digits[cell] == digits[cell % 9 * 9 + cell // 9] for cell in range(81))
    allowed = 4 if any(digits[::10]) else 0  # A matrix has an empty diagonal.
    return 81 - digits.count(0) >= FEWEST_GIVENS and clashes <= allowed and not is_symmetric


def read_sudoku_file(source: Source, number: int | None = None) -> PuzzleReading:
    puzzles = list(_puzzles(source))
    nothing = msg("A Sudoku has 81 cells, and this has {cells}. Write 0 or . for an empty cell.")
    chosen = choose(puzzles, number, source, nothing.using(cells=0))
    cells = _cells(chosen, source)
    summary = counted(
        "A Sudoku with {n} given digit.", "A Sudoku with {n} given digits.", 81 - cells.count(0)
    )
    start = "".join(str(digit or ".") for digit in cells)
    return PuzzleReading(summary, {"start": start}, len(puzzles), account=source.account)
