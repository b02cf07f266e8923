"""A class's answers, as a spreadsheet or a form saves them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from solver.formats.draft import fault
from solver.formats.table import Row
from solver.graph import loosely
from solver.messages import Message, excerpt, msg

MOST_ROWS, MOST_COLUMNS, MOST_TITLE_LINES, MOST_CELL_LINES = 2000, 200, 50, 30
DELIMITERS = ",;\t|，、"

_ALGORITHMS = {
    "bfs": r"(?<![a-z])bfs|breadth|幅優先",
    "dfs": r"(?<![a-z])dfs|depth|深さ優先",
    "ucs": r"(?<![a-z])ucs|uniform([- _]?cost)?|dijkstra|(均一|一様)コスト|ダイクストラ",
    "greedy": r"greedy|gbfs|貪欲|欲張り",
    "astar": r"(?<![a-z])a[- _]?(\*|∗|star|スター)",
}
_HEADINGS = {
    "version": r"version|\bver\b|sheet|variant|バージョン|版|シート|問題番号",
    "algorithm": r"algorithm|\balgo\b|method|アルゴリズム|手法|探索法",
    "cost": r"cost|コスト|費用",
    "order": r"order|expan|順",
    "path": r"path|route|経路|パス",
    "student": r"student|name|pupil|\bid\b|e-?mail|氏名|名前|学生|生徒|学籍|出席番号|^姓$|^名$",
}
"""The first that fits wins, so that “path cost” is a cost."""
_BARE_ORDER = re.compile(r"(your )?answers?|解答|回答")
_REMARK = re.compile(r"comment|note|remark|feedback|score|備考|コメント|点")


@dataclass(frozen=True)
class Answer:
    """One student's answer for one search. A part is None if the file has no column for it."""

    line: int
    student: str = ""
    version: str = ""
    algorithm: str = ""
    order: str | None = None
    path: str | None = None
    cost: str | None = None
    trouble: Message | None = None
    """Why the row could not be read."""


Columns = dict[tuple[str, str], list[int]]
"""Where each part is, by the algorithm that its heading names, if it names one."""


def algorithm_named(text: str) -> str | None:
    found = [name for name, words in _ALGORITHMS.items() if re.search(words, loosely(text))]
    return found[0] if len(found) == 1 else None


def _columns(row: Row) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(row.cells[:MOST_COLUMNS]):
        heading = loosely(cell[:200]).replace("_", " ")
        if algorithm := algorithm_named(heading) or "":
            heading = re.sub(_ALGORITHMS[algorithm], "", heading)
        part = next((part for part, words in _HEADINGS.items() if re.search(words, heading)), None)
        if part is None and (algorithm or _BARE_ORDER.fullmatch(heading)):
            part = "order"
        if part and not _REMARK.search(heading):
            own = algorithm if part in ("order", "path", "cost") else ""
            columns.setdefault((part, own), []).append(index)
    return columns


def _rows(lines: list[str], delimiter: str, at: int = 0) -> Iterator[Row | int]:
    """Each row that holds anything, or the number of a line whose quotation marks do not pair.

    Reading goes on from the next line, where `read_rows` would refuse the whole file.
    """
    while at < len(lines):
        ahead = lines[at : at + MOST_CELL_LINES]
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells = [" ".join(cell.split()) for cell in next(reader)]
        except csv.Error:
            yield (at := at + 1)
            continue
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(at + 1, cells)
        at += reader.line_num


def _find_header(lines: list[str]) -> tuple[Row, Columns, str]:
    """The header settles the delimiter, since the answers hold commas and semicolons too."""
    found = [
        (row, _columns(row), delimiter)
        for delimiter in DELIMITERS
        for row in _rows(lines[:MOST_TITLE_LINES], delimiter)
        if isinstance(row, Row)
        and {"student", "version", "order"} <= {part for part, _ in _columns(row)}
    ]
    if not found:
        raise fault(msg("The file needs a header row with the columns student, version and order."))
    header, columns, delimiter = min(found, key=lambda each: (each[0].line, -len(each[1])))
    for (part, _), places in columns.items():
        if part != "student" and len(places) > 1:
            first, second = (excerpt(header.cell(place)) for place in places[:2])
            why = msg("“{first}” and “{second}” could be the same column. Rename one of them.")
            raise fault(why.using(first=first, second=second), header.line)
    if len([part for part, _ in columns if part == "order"]) > 1:
        for part in ("path", "cost"):
            if (part, "") in columns and ("order", "") not in columns:
                why = msg("“{name}” must name its algorithm, as “A* cost” does.")
                name = excerpt(header.cell(columns[part, ""][0]))
                raise fault(why.using(name=name), header.line)
    return header, columns, delimiter


def _answers(row: Row, header: Row, columns: Columns) -> Iterator[Answer]:
    width, cells = len(header.cells), row.cells
    in_order = any(part == "order" and at == [width - 1] for (part, _), at in columns.items())
    algorithms = [algorithm for part, algorithm in columns if part == "order"]
    if in_order and len(algorithms) == 1:  # An order typed with commas and no quotation marks.
        row = Row(row.line, [*cells[: width - 1], " ".join(cells[width - 1 :])])

    def part(name: str, algorithm: str = "") -> str | None:
        places = columns.get((name, algorithm))
        if places is None and algorithms == [algorithm]:
            places = columns.get((name, ""))
        return None if places is None else " ".join(map(row.cell, places)).strip()

    student, version = part("student") or "", part("version") or ""
    if len(row.cells) > width:
        why = msg("The row has more cells than the header. Put a list in quotation marks.")
        yield Answer(row.line, student, version, trouble=why)
        return
    for each in dict.fromkeys([*algorithms, *(named for _, named in columns if named)]):
        order, path, cost = (part(name, each) for name in ("order", "path", "cost"))
        yield Answer(row.line, student, version, each or part("algorithm") or "", order, path, cost)


def read_answers(text: str) -> list[Answer]:
    lines = [line + "\n" for line in text.split("\n")]
    header, columns, delimiter = _find_header(lines)
    rows = list(islice(_rows(lines, delimiter, header.line - 1), 1, MOST_ROWS + 2))
    if len(rows) > MOST_ROWS:
        raise fault(msg("The file is over the limit of {most:,} rows.", most=MOST_ROWS))
    answers = []
    for row in rows:
        if isinstance(row, int):
            why = msg("A quotation mark is not closed, or is out of place, in “{text}”.")
            answers.append(Answer(row, trouble=why.using(text=excerpt(lines[row - 1].strip()))))
        elif row.cells != header.cells:
            answers += _answers(row, header, columns)
    if not answers:
        raise fault(msg("The file has a header, but no answers."))
    return answers
