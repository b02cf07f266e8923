"""Marks a file of a class's answers, by any family's scheme."""

from solver import progress
from solver.classwork.marks import Mark, Marks, Scheme
from solver.classwork.versions import read_version
from solver.errors import InputError
from solver.formats.class_answers import read_answers
from solver.formats.files import ENCODING, SHEET
from solver.formats.graph import loosely
from solver.formats.reading import Source
from solver.text.messages import msg

MAX_MEGABYTES = 2
FOR_THE_FILE = (ENCODING, SHEET)
_ANSWER_SHEETS = r".*(answers|responses|解答|回答).*"


def mark_file(
    data: bytes, scheme: Scheme, encoding: str | None = None, sheet: str | None = None
) -> Marks:
    """A mark for every answer in a CSV file or a workbook, in the file's order."""
    if len(data) > MAX_MEGABYTES * 10**6:
        why = msg("The file is over the limit of {megabytes} MB.", megabytes=MAX_MEGABYTES)
        raise InputError("file", why)
    reading = read_answers(Source.of(data, "", encoding, sheet, _ANSWER_SHEETS), scheme.headings)
    scheme.prepare(reading.answers)
    marks = [scheme.mark_type(answer) for answer in reading.answers]
    by_version: dict[int, list[Mark]] = {}
    for mark in marks:
        try:
            if mark.answer.trouble:
                raise InputError("file", mark.answer.trouble)
            mark.version = read_version(mark.answer.version)
            mark.algorithm = scheme.algorithm_of(mark.answer)
            by_version.setdefault(mark.version, []).append(mark)
        except InputError as error:
            mark.refuse(error)
    for done, (version, its_marks) in enumerate(by_version.items()):
        progress.report(99 * done // len(by_version))
        _mark_version(scheme, version, its_marks)
    _note_doubts([mark for mark in marks if mark.algorithm], scheme.versions)
    warning = scheme.warning(marks)
    progress.report(100)
    return Marks(scheme, marks, warning, reading.notes)


def _mark_version(scheme: Scheme, version: int, marks: list[Mark]) -> None:
    try:
        fill_in = scheme.marker(version)
    except InputError as error:
        for mark in marks:
            mark.refuse(error)
        return
    for mark in marks:
        fill_in(mark)


def _note_doubts(marks: list[Mark], versions: int | None) -> None:
    """Add notes on suspect rows: an unprinted version, no name, or a repeated student."""
    by_student: dict[str, list[Mark]] = {}
    for mark in marks:
        by_student.setdefault(loosely(mark.answer.student), []).append(mark)
        if versions and (mark.version or 0) > versions:
            unprinted = msg("Version {version} was not printed: the last is {last}.")
            mark.notes.append(unprinted.using(version=mark.version, last=versions))
            mark.doubted = True
    for mark in by_student.pop("", ()):
        mark.notes.append(msg("The row names no student."))
    for own in by_student.values():
        for mark in own:
            same_version = (m for m in own if m.version == mark.version)
            first = next(m for m in same_version if m.algorithm == mark.algorithm)
            if first.answer.line != mark.answer.line:
                again = msg("This student also answered on line {line}.", line=first.answer.line)
                mark.notes.append(again)
            if other := next((m for m in own if m.version != mark.version), None):
                both = msg("This student is also under version {version}, on line {line}.")
                mark.notes.append(both.using(version=other.version, line=other.answer.line))
                mark.doubted = True
