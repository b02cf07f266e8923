"""Reading a grid: typed rows, or a Moving AI map."""

import re
import unicodedata
from itertools import dropwhile

from solver.errors import InputError
from solver.messages import Message, excerpt, msg
from solver.options import read_number

FLOOR, WALL, START, GOAL = ".#SG"
LONGEST_SIDE = 1024
MOST_CHARACTERS = 4 * LONGEST_SIDE**2

_TYPED = {cell: cell for cell in ".#123456789SG"} | {"s": START, "g": GOAL}
# Swamp can be walked through. Water cannot be entered from land.
_TERRAIN = dict.fromkeys(".GS", FLOOR) | dict.fromkeys("@OTW", WALL)
_BETWEEN_CELLS = re.compile(r'[\s,;"]+')
_WORD = re.compile(r"[^\W\d_]{2,}[0-9:=]*")
_MAP_TYPE = re.compile(r"type\s+octile\b", re.IGNORECASE)
_END = re.compile(r"^[ \t]*(start|goal)[ \t]*=[ \t]*(\d+ *, *\d+)[ \t\r]*$", re.I | re.MULTILINE)
_MAP_SIZE = re.compile(r"(height|width)\s+([0-9]{1,9})", re.IGNORECASE)

_TOO_LARGE = msg("A grid may be up to {most:,} cells wide and high.", most=LONGEST_SIDE)

Lines = list[tuple[int, str]]


def looks_like_grid(text: str) -> bool:
    """Whether a file is meant as a grid, mistakes and all. Numbers in columns are a graph."""
    lines = [line for _, line in _lines(text[:20_000])]
    if any(_MAP_TYPE.match(line) for line in lines[:5]):
        return True
    if len(lines) > 1 and {WALL} < set("".join(lines)) <= {WALL, FLOOR, START, GOAL, " "}:
        return True
    rows = [_words(line) for line in lines]
    rows = [row for row in rows if set("".join(row)) <= {*_TYPED, "0"}]
    joined = sum(len(row) == 1 for row in rows)
    spaced = [row for row in rows if all(len(cell) == 1 for cell in row)]
    drawn = any(FLOOR in row or WALL in row for row in spaced)
    return 2 * max(joined, len(spaced) * drawn) > len(lines)


def read_ends(text: str) -> dict[str, str]:
    """The cells named by lines such as `start = 3,0`, for an end that no S or G can mark."""
    return {found[1].lower(): found[2].strip() for found in _END.finditer(_plain(text))}


def read_grid(text: str, option: str) -> list[str]:
    """Rows of `.` floor, `#` wall and `1` to `9`, with at most one `S` and one `G` on the floor."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(option, _TOO_LARGE)
    lines = _lines(text)
    if any(_MAP_TYPE.match(line) for _, line in lines[:5]):
        return _read_map(lines, option)
    if _has_spaces_for_floor(text):
        raise InputError(option, msg("Some rows begin with a space. Write . for floor."))
    if len(lines) == 1:
        lines = _lines(text.replace("/", "\n"))
    lines = list(dropwhile(lambda line: _is_title(line[1]), lines)) or lines
    unknown = msg(
        "Line {line} has “{cell}”. Write . for floor, # for a wall, or a cost from 1 to 9."
    )
    rows = _read_rows(lines, _TYPED, unknown, option)
    for mark in (START, GOAL):
        if sum(row.count(mark) for row in rows) > 1:
            raise InputError(option, msg("The grid has more than one {mark}.", mark=mark))
    return rows


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lstrip("\ufeff").rstrip("\x1a")


def _lines(text: str) -> Lines:
    """The lines that hold something, with their numbers."""
    plain = _END.sub("", _plain(text))
    numbered = enumerate(re.sub(r"(?m)^```.*", "", plain).splitlines(), 1)
    return [
        (n, line.strip()) for n, line in numbered if line and not _BETWEEN_CELLS.fullmatch(line)
    ]


def _has_spaces_for_floor(text: str) -> bool:
    """Rows of one width that begin at different places would be trimmed to another grid."""
    rows = [line for line in text.splitlines() if line.strip()]
    indents = {len(row) - len(row.lstrip(" ")) for row in rows}
    return len(indents) > 1 and len(set(map(len, rows))) == 1


def _is_title(line: str) -> bool:
    """Words, and not a row with a slip or with letters for walls."""
    words = _words(line[:200])
    worded = any(_WORD.fullmatch(w) and len(set(w.upper()) - {START, GOAL}) > 1 for w in words)
    return worded and 2 * sum(word in _TYPED for word in words) < len(words)


def _words(line: str) -> list[str]:
    words = _BETWEEN_CELLS.sub(" ", line).split()
    return list(map(_cell, words)) if 1 < len(words) <= LONGEST_SIDE else words


def _cell(word: str) -> str:
    """A spreadsheet may write the cost 3 as 3.0."""
    number = read_number(word) if re.match(r"[1-9](\.0|[eE])", word) else None
    return str(int(number)) if number and number in range(1, 10) else word


def _read_map(lines: Lines, option: str) -> list[str]:
    words = [line.lower() for _, line in lines[:10]]
    if "map" not in words:
        raise InputError(option, msg("A Moving AI map needs the line “map” above its rows."))
    end = words.index("map")
    stated = {size[1]: int(size[2]) for size in map(_MAP_SIZE.match, words[:end]) if size}
    unknown = msg("Line {line} has “{cell}”. A Moving AI map is made of . G S @ O T and W.")
    terrain = _TERRAIN | {cell.lower(): typed for cell, typed in _TERRAIN.items()}
    rows = _read_rows(lines[end + 1 :], terrain, unknown, option)
    actual = {"width": len(rows[0]), "height": len(rows)}
    if actual | stated != actual:
        why = msg("The header says {width:,} × {height:,} cells, but the map has {x:,} × {y:,}.")
        raise InputError(option, why.using(**actual | stated, x=len(rows[0]), y=len(rows)))
    return rows


def _read_rows(lines: Lines, cells: dict[str, str], unknown: Message, option: str) -> list[str]:
    if len(lines) > LONGEST_SIDE:
        raise InputError(option, _TOO_LARGE)
    rows: list[str] = []
    table = str.maketrans(cells)
    for number, line in lines:
        if re.search(r"[,;\t] *[,;\t]", line.rstrip(",;\t ")) or line[0] in ",;":
            why = msg("Line {line} has an empty cell. Write . for floor.", line=number)
            raise InputError(option, why)
        words = _words(line)
        if max(len(words), len(words[0])) > LONGEST_SIDE:
            raise InputError(option, _TOO_LARGE)
        row = "".join(words)
        if strange := set(row) - cells.keys():
            raise InputError(option, unknown.using(line=number, cell=min(strange, key=row.index)))
        if len(words) > 1 and (word := max(words, key=len))[1:]:
            why = msg(
                "Line {line} has a gap beside “{word}”. "
                "A cell is one character, and floor is written as a dot."
            )
            raise InputError(option, why.using(line=number, word=excerpt(word, 12)))
        if rows and len(row) != len(rows[0]):
            why = msg("Line {line} is {width:,} wide, but the first row is {first:,} wide.")
            raise InputError(option, why.using(line=number, width=len(row), first=len(rows[0])))
        rows.append(row.translate(table))
    if not any(row.strip(WALL) for row in rows):
        raise InputError(option, msg("The grid has no floor. Write . for floor."))
    return rows
