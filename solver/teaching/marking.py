"""Marks a class's answers against the worksheets generated from a seed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from solver import progress
from solver.algorithms import ALGORITHMS
from solver.errors import InputError
from solver.formats.class_answers import Answer, algorithm_named, read_answers
from solver.formats.files import ENCODING, SHEET
from solver.formats.graph import loosely
from solver.formats.reading import Source, any_number
from solver.options import Choice
from solver.problems.graph import GraphProblem
from solver.run import Run
from solver.teaching.alternatives import describe_match
from solver.teaching.check import Checker
from solver.teaching.misprints import Order, likelier_algorithms
from solver.teaching.orders import read_order
from solver.teaching.worksheets import BY_HAND, MAX_VERSIONS, Recipe, deal
from solver.text.messages import Message, counted, excerpt, listed, msg, sentences

MAX_MEGABYTES = 2
ANSWERED = Choice(
    "algorithm",
    msg("Answers are for"),
    msg("The algorithm of the rows that name none."),
    choices={name: ALGORITHMS[name].menu_title() for name in BY_HAND},
)
FOR_MARKING = (ANSWERED, ENCODING, SHEET)
HEADINGS = (
    *("student", "version", "algorithm", "order_mark", "path_mark", "cost_mark", "total"),
    *("first_difference", "order", "right_order", "note", "line"),
)
_ANSWER_SHEETS = r".*(answers|responses|解答|回答).*"
_VERSION = re.compile(r"(?:version|ver|v|no|#|バージョン|第)?[. ]*(.*?)\s*[版番]?")


@dataclass
class Mark:
    answer: Answer
    version: int | None = None
    algorithm: str = ""
    points: dict[str, bool] = field(default_factory=dict)
    """For each of order, path and cost that could be read, whether it is right."""
    first_difference: int | None = None
    right_order: str = ""
    notes: list[Message] = field(default_factory=list)
    unread: bool = False
    """Whether some part of the row could not be read."""
    doubted: bool = False
    """Whether the version may not be the student's own."""
    names: Sequence[str] = ()
    """The order, as it was read."""

    @property
    def note(self) -> Message | None:
        return sentences(*self.notes) if self.notes else None

    def cells(self) -> list[object]:
        answer, points = self.answer, self.points
        return [
            answer.student,
            self.version or answer.version,
            self.algorithm or answer.algorithm,
            *(int(points[part]) if part in points else None for part in ("order", "path", "cost")),
            sum(points.values()) if points else None,
            self.first_difference,
            answer.order,
            self.right_order,
            self.note,
            answer.line,
        ]


class Marks(NamedTuple):
    marks: list[Mark]
    warning: Message | None = None
    """Set if the answers seem to belong to different worksheets."""
    notes: Sequence[Message] = ()
    """Notes on the parts of the file that were not used."""

    @property
    def nbytes(self) -> int:
        return sum(3000 + len(mark.answer.order or "") for mark in self.marks)

    @property
    def all_right(self) -> bool:
        return all(all(m.points.values()) and not (m.unread or m.doubted) for m in self.marks)

    @property
    def summary(self) -> Message:
        right = sum(mark.points.get("order", False) for mark in self.marks)
        orders = sum(m.answer.order is not None or bool(m.answer.trouble) for m in self.marks)
        unread = sum(mark.unread for mark in self.marks)
        see_notes = counted(
            "{n:,} answer could not be fully read: see its note.",
            "{n:,} answers could not be fully read: see their notes.",
            unread,
        )
        doubted = sum(mark.doubted for mark in self.marks)
        see_versions = counted(
            "{n:,} answer has a doubtful version: see its note.",
            "{n:,} answers have doubtful versions: see their notes.",
            doubted,
        )
        doubt = msg("Check that the seed and the options are those on the key.")
        return sentences(
            msg("Right orders: {right:,} of {all:,}.", right=right, all=orders),
            see_notes if unread else None,
            see_versions if doubted else None,
            self.warning or (doubt if 2 * right < orders - unread else None),
        )

    def rows(self) -> list[list[object]]:
        return [list(HEADINGS), *(mark.cells() for mark in self.marks)]


def _version(text: str) -> int:
    match = _VERSION.fullmatch(loosely(text[:100]))
    number = any_number(match[1]) if match else None
    if number is None or not 1 <= number <= MAX_VERSIONS or number % 1:
        why = msg("The version must be a whole number from 1 to {most}, not “{text}”.")
        raise InputError("version", why.using(most=MAX_VERSIONS, text=excerpt(text)))
    return int(number)


def _algorithm(text: str, recipe: Recipe) -> str:
    name = algorithm_named(text)
    if name is None or name not in recipe.algorithms:
        why = msg("The algorithm must be one of {choices}, not “{text}”.", text=excerpt(text))
        raise InputError("algorithm", why.using(choices=", ".join(recipe.algorithms)))
    return name


def _mark_part(mark: Mark, part: str, text: str, run: Run, checker: Checker) -> Iterator[Message]:
    """Record in `mark` whether this part is right, and yield the feedback."""
    path, problem = run.verdict.path, run.problem
    assert path
    if part == "order":
        checked = checker.check(run.search, text)
        mark.names = checked.answer
        mark.points[part], mark.first_difference = checked.correct, checked.first_difference
        if not checked.correct:
            yield checked.reason
        fits = msg("It would be right with “{change}”.")
        if checked.partial:
            fits = msg("It would be a correct beginning with “{change}”.")
        if checked.matches:
            yield from (fits.using(change=change) for change in describe_match(checked.matches[0]))
    elif part == "path":
        mark.points[part] = read_order(text, problem) == path.states
        if not mark.points[part]:
            yield msg("The path is {path}.", path=" ".join(path.states))
    elif (cost := any_number(text)) is None:
        raise InputError(part, msg("“{text}” is not a number.", text=excerpt(text)))
    else:
        mark.points[part] = cost == problem.amount(path.cost)
        if not mark.points[part]:
            yield msg("The cost is {cost}.", cost=problem.show(path.cost))


def _mark_parts(mark: Mark, run: Run, checker: Checker) -> None:
    answer, mark.right_order = mark.answer, " ".join(run.order())
    for part, text, blank in (
        ("order", answer.order, msg("No order was given.")),
        ("path", answer.path, msg("No path was given.")),
        ("cost", answer.cost, msg("No cost was given.")),
    ):
        try:
            if text:
                mark.notes += _mark_part(mark, part, text, run, checker)
            elif text is not None:
                mark.points[part] = False
                mark.notes.append(blank)
        except InputError as error:
            mark.unread = True
            mark.notes.append(error.message)


def mark_class(
    data: bytes,
    recipe: Recipe,
    encoding: str | None = None,
    algorithm: str | None = None,
    sheet: str | None = None,
) -> Marks:
    """A mark for every answer in a CSV file or a workbook, in the file's order."""
    if len(data) > MAX_MEGABYTES * 10**6:
        why = msg("The file is over the limit of {megabytes} MB.", megabytes=MAX_MEGABYTES)
        raise InputError("file", why)
    reading = read_answers(Source.of(data, "", encoding, sheet, _ANSWER_SHEETS))
    answers = reading.answers
    if algorithm or len(recipe.algorithms) == 1:
        algorithm = _algorithm(algorithm or recipe.algorithms[0], recipe)
    elif not any(answer.algorithm for answer in answers):
        why = msg(
            "The sheets have several algorithms, and the file names none. "
            "Choose the one that was answered, or add an algorithm column."
        )
        raise InputError("algorithm", why)

    marks = [Mark(answer) for answer in answers]
    by_version: dict[int, list[Mark]] = {}
    for mark in marks:
        try:
            if mark.answer.trouble:
                raise InputError("file", mark.answer.trouble)
            mark.version = _version(mark.answer.version)
            mark.algorithm = _algorithm(mark.answer.algorithm or algorithm or "", recipe)
            by_version.setdefault(mark.version, []).append(mark)
        except InputError as error:
            mark.unread, mark.notes = True, [error.message]
    deal(recipe, 1)  # Refuse options that give no graph once here, and not in every row.
    for done, (version, its_marks) in enumerate(by_version.items()):
        progress.report(99 * done // len(by_version))
        _mark_version(recipe, version, its_marks)
    _note_doubts([mark for mark in marks if mark.algorithm], recipe)
    warning = _other_sheets(marks, recipe)
    progress.report(100)
    return Marks(marks, warning, reading.notes)


def _mark_version(recipe: Recipe, version: int, marks: list[Mark]) -> None:
    try:
        problem, checker = GraphProblem(deal(recipe, version)), Checker()
    except InputError as error:
        for mark in marks:
            mark.unread, mark.notes = True, [error.message]
        return
    run_of = cache(lambda algorithm: Run.of(recipe.search(problem, algorithm)))
    for mark in marks:
        _mark_parts(mark, run_of(mark.algorithm), checker)


def _note_doubts(marks: list[Mark], recipe: Recipe) -> None:
    """Add notes on suspect rows: an unprinted version, no name, or a repeated student."""
    by_student: dict[str, list[Mark]] = {}
    for mark in marks:
        by_student.setdefault(loosely(mark.answer.student), []).append(mark)
        if recipe.versions and (mark.version or 0) > recipe.versions:
            unprinted = msg("Version {version} was not printed: the last is {last}.")
            mark.notes.append(unprinted.using(version=mark.version, last=recipe.versions))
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


def _other_sheets(marks: list[Mark], recipe: Recipe) -> Message | None:
    wrong = [
        Order(mark.version, mark.algorithm, mark.names)
        for mark in marks
        if mark.version and mark.first_difference
    ]
    if not (likelier := likelier_algorithms(recipe, wrong)):
        return None
    return msg(
        "**These may be the wrong graphs:** the algorithms on a sheet decide its graph, and wrong "
        "answers here are right on sheets with {likelier}. If those were printed, choose them all, "
        "even to mark only one.",
        likelier=listed(ALGORITHMS[name].title for name in likelier),
    )
