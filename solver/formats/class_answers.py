"""Reads a class's answers from a table, as exported by a spreadsheet or an online form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver.formats.graph import loosely
from solver.formats.reading import MAX_TITLE_LINES, TITLE, Accounted, Row, Source, fault, read_table
from solver.text.messages import Message, excerpt, msg

MAX_ROWS, MAX_COLUMNS = 2000, 200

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
"""The first pattern that matches wins, so the heading “path cost” is a cost and not a path."""
_ANSWER_HEADING = re.compile(r"(your )?answers?|解答|回答")
_REMARK = re.compile(r"comment|note|remark|feedback|score|備考|コメント|点")


class Answer(NamedTuple):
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


@dataclass
class ClassAnswers(Accounted):
    answers: list[Answer]


Columns = dict[tuple[str, str], list[int]]
"""Maps (part, algorithm) to column indexes. The algorithm is "" if the heading names none."""


def algorithm_named(text: str) -> str | None:
    found = [name for name, words in _ALGORITHMS.items() if re.search(words, loosely(text))]
    return found[0] if len(found) == 1 else None


def _columns(row: Row) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(row.cells[:MAX_COLUMNS]):
        heading = loosely(cell[:200]).replace("_", " ")
        algorithm = algorithm_named(heading) or ""
        if algorithm:
            heading = re.sub(_ALGORITHMS[algorithm], "", heading)
        part = next((part for part, words in _HEADINGS.items() if re.search(words, heading)), None)
        if part is None and (algorithm or _ANSWER_HEADING.fullmatch(heading)):
            part = "order"
        if part and not _REMARK.search(heading):
            is_per_algorithm = part in ("order", "path", "cost")
            columns.setdefault((part, algorithm if is_per_algorithm else ""), []).append(index)
    return columns


def _is_header(row: Row) -> bool:
    return {"student", "version", "order"} <= {part for part, _ in _columns(row)}


def _refuse_unclear_headings(header: Row, columns: Columns) -> None:
    for (part, _), indexes in columns.items():
        if part != "student" and len(indexes) > 1:
            first, second = (excerpt(header.cell(place)) for place in indexes[:2])
            why = msg("“{first}” and “{second}” could be the same column. Rename one of them.")
            raise fault(why.using(first=first, second=second), header.line)
    orders = [algorithm for part, algorithm in columns if part == "order"]
    for part in ("path", "cost"):
        if len(orders) > 1 and "" not in orders and (part, "") in columns:
            why = msg("“{name}” must name its algorithm, as “A* cost” does.")
            raise fault(why.using(name=excerpt(header.cell(columns[part, ""][0]))), header.line)


def _answers(row: Row, header: Row, columns: Columns) -> Iterator[Answer]:
    width, cells = len(header.cells), row.cells
    algorithms = [algorithm for part, algorithm in columns if part == "order"]
    # An order in the last column may have been typed with commas and no quotation marks.
    if len(algorithms) == 1 and columns["order", algorithms[0]] == [width - 1]:
        row = Row(row.line, [*cells[: width - 1], " ".join(cells[width - 1 :])])

    def part(name: str, algorithm: str = "") -> str | None:
        indexes = columns.get((name, algorithm))
        if indexes is None and algorithms == [algorithm]:
            indexes = columns.get((name, ""))
        return None if indexes is None else " ".join(map(row.cell, indexes)).strip()

    student, version = part("student") or "", part("version") or ""
    if len(row.cells) > width:
        why = msg("The row has more cells than the header. Put a list in quotation marks.")
        yield Answer(row.line, student, version, trouble=why)
        return
    for each in dict.fromkeys([*algorithms, *(named for _, named in columns if named)]):
        order, path, cost = (part(name, each) for name in ("order", "path", "cost"))
        yield Answer(row.line, student, version, each or part("algorithm") or "", order, path, cost)


def _check_size(rows: int) -> None:
    if rows > MAX_ROWS:
        raise fault(msg("The file is over the limit of {most:,} rows.", most=MAX_ROWS))


def read_answers(source: Source) -> ClassAnswers:
    rows = read_table(source, lambda n: _check_size(n - MAX_TITLE_LINES), _is_header).rows
    top = next((at for at, row in enumerate(rows[:MAX_TITLE_LINES]) if _is_header(row)), None)
    if top is None:
        raise fault(msg("The file needs a header row with the columns student, version and order."))
    header, columns = rows[top], _columns(rows[top])
    _refuse_unclear_headings(header, columns)
    _check_size(len(rows) - top - 1)
    answers = []
    for row in rows[top + 1 :]:
        if row.broken:
            why = msg("A quotation mark is not closed, or is out of place, in “{text}”.")
            answers.append(Answer(row.line, trouble=why.using(text=excerpt(row.cells[0]))))
        elif row.cells != header.cells:
            answers += _answers(row, header, columns)
    if not answers:
        raise fault(msg("The file has a header, but no answers."))
    account, used = source.account, {place for indexes in columns.values() for place in indexes}
    account.leave_out((row.line for row in rows[:top]), TITLE)
    account.use(row.line for row in rows[top:])
    unused = (cell for at, cell in enumerate(header.cells) if cell and at not in used)
    account.note_unused(msg("These columns are not used: {names}."), unused)
    return ClassAnswers(answers, account=account)
