"""Reads a class's answers from a table, as exported by a spreadsheet or an online form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from solver.formats.graph import loosely
from solver.formats.reading import MAX_TITLE_LINES, TITLE, Accounted, Row, Source, fault, read_table
from solver.text.messages import Message, excerpt, msg

MAX_ROWS, MAX_COLUMNS = 2000, 200

_VERSION = r"version|\bver\b|sheet|variant|バージョン|版|シート|問題番号"
_ALGORITHM = r"algorithm|\balgo\b|method|アルゴリズム|手法|探索法"
_STUDENT = r"student|name|pupil|\bid\b|e-?mail|氏名|名前|学生|生徒|学籍|出席番号|^姓$|^名$"
_ANSWER_HEADING = re.compile(r"(your )?answers?|解答|回答")
_REMARK = re.compile(r"comment|note|remark|feedback|score|備考|コメント|点")


@dataclass(frozen=True)
class Headings:
    """How the columns of one family's answers are headed."""

    parts: Mapping[str, str]
    """A pattern for each part of an answer. The first match wins, so “path cost” can be a cost."""
    main: Sequence[str]
    """A file must have one of these parts. A heading such as “Answer” stands for the first."""
    if_missing: Message
    algorithms: Mapping[str, str] = field(default_factory=dict)
    """A pattern for each algorithm, if a sheet may have several."""

    def algorithm_named(self, text: str) -> str | None:
        found = [name for name, words in self.algorithms.items() if re.search(words, loosely(text))]
        return found[0] if len(found) == 1 else None

    def part_named(self, heading: str) -> str | None:
        algorithm = {"algorithm": _ALGORITHM} if self.algorithms else {}
        patterns = {"version": _VERSION, **algorithm, **self.parts, "student": _STUDENT}
        return next((part for part, words in patterns.items() if re.search(words, heading)), None)


class Answer(NamedTuple):
    """One student's answer for one search."""

    line: int
    student: str = ""
    version: str = ""
    algorithm: str = ""
    parts: Mapping[str, str] = {}
    """The text of each part that the file has a column for."""
    trouble: Message | None = None
    """Why the row could not be read."""


@dataclass
class ClassAnswers(Accounted):
    answers: list[Answer]


Columns = dict[tuple[str, str], list[int]]
"""Maps (part, algorithm) to column indexes. The algorithm is "" if the heading names none."""


def _columns(row: Row, headings: Headings) -> Columns:
    columns: Columns = {}
    for index, cell in enumerate(row.cells[:MAX_COLUMNS]):
        heading = loosely(cell[:200]).replace("_", " ")
        algorithm = headings.algorithm_named(heading) or ""
        if algorithm:
            heading = re.sub(headings.algorithms[algorithm], "", heading)
        part = headings.part_named(heading)
        if part is None and (algorithm or _ANSWER_HEADING.fullmatch(heading)):
            part = headings.main[0]
        if part and not _REMARK.search(heading):
            columns.setdefault((part, algorithm if part in headings.parts else ""), []).append(
                index
            )
    return columns


def _is_header(headings: Headings, row: Row) -> bool:
    found = {part for part, _ in _columns(row, headings)}
    return {"student", "version"} <= found and not found.isdisjoint(headings.main)


def _refuse_unclear_headings(header: Row, columns: Columns, headings: Headings) -> None:
    for (part, _), indexes in columns.items():
        if part != "student" and len(indexes) > 1:
            first, second = (excerpt(header.cell(place)) for place in indexes[:2])
            why = msg("“{first}” and “{second}” could be the same column. Rename one of them.")
            raise fault(why.using(first=first, second=second), header.line)
    answered = [algorithm for part, algorithm in columns if part in headings.main]
    for part in reversed([*headings.parts]):
        if len(answered) > 1 and "" not in answered and (part, "") in columns:
            why = msg("“{name}” must name its algorithm, as “A* cost” does.")
            raise fault(why.using(name=excerpt(header.cell(columns[part, ""][0]))), header.line)


def _answers(row: Row, header: Row, columns: Columns, headings: Headings) -> Iterator[Answer]:
    width, cells = len(header.cells), row.cells
    main = [(part, algorithm) for part, algorithm in columns if part in headings.main]
    algorithms = [algorithm for _, algorithm in main]
    # A list in the last column may have been typed with commas and no quotation marks.
    if len(main) == 1 and columns[main[0]] == [width - 1]:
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
        parts = {name: text for name in headings.parts if (text := part(name, each)) is not None}
        yield Answer(row.line, student, version, each or part("algorithm") or "", parts)


def _check_size(rows: int) -> None:
    if rows > MAX_ROWS:
        raise fault(msg("The file is over the limit of {most:,} rows.", most=MAX_ROWS))


def read_answers(source: Source, headings: Headings) -> ClassAnswers:
    is_header = partial(_is_header, headings)
    rows = read_table(source, lambda n: _check_size(n - MAX_TITLE_LINES), is_header).rows
    top = next((at for at, row in enumerate(rows[:MAX_TITLE_LINES]) if is_header(row)), None)
    if top is None:
        raise fault(headings.if_missing)
    header, columns = rows[top], _columns(rows[top], headings)
    _refuse_unclear_headings(header, columns, headings)
    _check_size(len(rows) - top - 1)
    answers = []
    for row in rows[top + 1 :]:
        if row.broken:
            why = msg("A quotation mark is not closed, or is out of place, in “{text}”.")
            answers.append(Answer(row.line, trouble=why.using(text=excerpt(row.cells[0]))))
        elif row.cells != header.cells:
            answers += _answers(row, header, columns, headings)
    if not answers:
        raise fault(msg("The file has a header, but no answers."))
    account, used = source.account, {place for indexes in columns.values() for place in indexes}
    account.leave_out((row.line for row in rows[:top]), TITLE)
    account.use(row.line for row in rows[top:])
    unused = (cell for at, cell in enumerate(header.cells) if cell and at not in used)
    account.note_unused(msg("These columns are not used: {names}."), unused)
    return ClassAnswers(answers, account=account)
