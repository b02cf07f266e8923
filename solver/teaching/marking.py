"""Marks a class's answers against the worksheets that a seed deals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from solver.algorithms import ALGORITHMS
from solver.errors import InputError
from solver.formats.amounts import any_number
from solver.formats.class_answers import Answer, algorithm_named, read_answers
from solver.graph import loosely
from solver.messages import Message, counted, excerpt, msg, sentences
from solver.options import Choice
from solver.problems.graph import GraphProblem
from solver.run import Run
from solver.sources import decode
from solver.teaching.check import check_order, describe_match
from solver.teaching.orders import read_order
from solver.teaching.worksheets import BY_HAND, MOST_VERSIONS, Recipe, deal

MOST_MEGABYTES = 2
ANSWERED = Choice(
    "algorithm",
    msg("Answers are for"),
    msg("The algorithm of the rows that name none."),
    choices={name: ALGORITHMS[name].title for name in BY_HAND},
)
HEADINGS = (
    *("student", "version", "algorithm", "order_mark", "path_mark", "cost_mark", "total"),
    *("first_difference", "order", "right_order", "note", "line"),
)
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
    """Whether some part of the row needs the teacher's eye."""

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


@dataclass(frozen=True)
class Marks:
    marks: list[Mark]

    @property
    def nbytes(self) -> int:
        return sum(3000 + len(mark.answer.order or "") for mark in self.marks)

    @property
    def all_right(self) -> bool:
        return all(all(mark.points.values()) and not mark.unread for mark in self.marks)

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
        doubt = msg("Check that the seed and the options are those on the key.")
        return sentences(
            msg("Right orders: {right:,} of {all:,}.", right=right, all=orders),
            see_notes if unread else None,
            doubt if 4 * right < orders - unread else None,
        )

    def rows(self) -> list[list[object]]:
        return [list(HEADINGS), *(mark.cells() for mark in self.marks)]


def _version(text: str) -> int:
    match = _VERSION.fullmatch(loosely(text[:100]))
    number = any_number(match[1]) if match else None
    if number is None or not 1 <= number <= MOST_VERSIONS or number % 1:
        why = msg("The version must be a whole number from 1 to {most}, not “{text}”.")
        raise InputError("version", why.using(most=MOST_VERSIONS, text=excerpt(text)))
    return int(number)


def _algorithm(text: str, recipe: Recipe) -> str:
    name = algorithm_named(text)
    if name is None or name not in recipe.algorithms:
        why = msg("The algorithm must be one of {choices}, not “{text}”.", text=excerpt(text))
        raise InputError("algorithm", why.using(choices=", ".join(recipe.algorithms)))
    return name


def _mark_part(mark: Mark, part: str, text: str, run: Run) -> Iterator[Message]:
    """Award the point, and give what there is to say."""
    route, problem = run.verdict.route, run.problem
    assert route
    if part == "order":
        checked = check_order(run.search, text)
        mark.points[part], mark.first_difference = checked.correct, checked.first_difference
        if not checked.correct:
            yield checked.reason
        if checked.matches:
            for change in describe_match(checked.matches[0]):
                yield msg("It fits a change of “{change}”.", change=change)
    elif part == "path":
        mark.points[part] = read_order(text, problem) == route.states
        if not mark.points[part]:
            yield msg("The path is {path}.", path=" ".join(route.states))
    elif (cost := any_number(text)) is None:
        raise InputError(part, msg("“{text}” is not a number.", text=excerpt(text)))
    else:
        mark.points[part] = cost == problem.amount(route.cost)
        if not mark.points[part]:
            yield msg("The cost is {cost}.", cost=problem.show(route.cost))


def _mark_parts(mark: Mark, run: Run) -> None:
    answer, mark.right_order = mark.answer, " ".join(run.order())
    for part, text, blank in (
        ("order", answer.order, msg("No order was given.")),
        ("path", answer.path, msg("No path was given.")),
        ("cost", answer.cost, msg("No cost was given.")),
    ):
        try:
            if text:
                mark.notes += _mark_part(mark, part, text, run)
            elif text is not None:
                mark.points[part] = False
                mark.notes.append(blank)
        except InputError as error:
            mark.unread = True
            mark.notes.append(error.message)


def mark_class(
    data: bytes, recipe: Recipe, encoding: str | None = None, algorithm: str | None = None
) -> Marks:
    """A mark for every answer in a CSV file, in the file's order."""
    if len(data) > MOST_MEGABYTES * 10**6:
        why = msg("The file is over the limit of {megabytes} MB.", megabytes=MOST_MEGABYTES)
        raise InputError("file", why)
    answers = read_answers(decode(data, encoding))
    if algorithm or len(recipe.algorithms) == 1:
        algorithm = _algorithm(algorithm or recipe.algorithms[0], recipe)
    elif not any(answer.algorithm for answer in answers):
        why = msg(
            "The sheets have several algorithms, and the file names none. "
            "Choose the one that was answered, or add an algorithm column."
        )
        raise InputError("algorithm", why)

    problem_of = cache(lambda version: GraphProblem(deal(recipe, version)))
    problem_of(1)  # Options that deal no graph are refused once, and not in every row.
    marks = [Mark(answer) for answer in answers]
    first_lines: dict[tuple[str, int, str], int] = {}
    for mark, answer in zip(marks, answers, strict=True):
        try:
            if answer.trouble:
                raise InputError("file", answer.trouble)
            mark.version = _version(answer.version)
            mark.algorithm = _algorithm(answer.algorithm or algorithm or "", recipe)
            _mark_parts(mark, Run.of(recipe.search(problem_of(mark.version), mark.algorithm)))
        except InputError as error:
            mark.unread, mark.notes = True, [error.message]
            continue
        key = loosely(answer.student), mark.version, mark.algorithm
        if not answer.student:
            mark.notes.append(msg("The row names no student."))
        elif (first := first_lines.setdefault(key, answer.line)) != answer.line:
            mark.notes.append(msg("This student also answered on line {line}.", line=first))
    return Marks(marks)
