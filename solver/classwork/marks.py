"""A class's marks, and the scheme by which a family gives them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from solver.errors import InputError
from solver.formats.class_answers import Answer, Headings
from solver.text.messages import Message, counted, msg, sentences


@dataclass
class Mark:
    answer: Answer
    version: int | None = None
    algorithm: str = ""
    points: dict[str, bool] = field(default_factory=dict)
    """For each part that could be read, whether it is right."""
    notes: list[Message] = field(default_factory=list)
    unread: bool = False
    """Whether some part of the row could not be read."""
    doubted: bool = False
    """Whether the version may not be the student's own."""

    @property
    def note(self) -> Message | None:
        return sentences(*self.notes) if self.notes else None

    def details(self) -> list[object]:
        """Its cells under the scheme's `details`."""
        return []

    def refuse(self, error: InputError) -> None:
        self.unread = True
        self.notes.append(error.message)


class Part(NamedTuple):
    """One thing that a sheet asks for. It is worth one mark."""

    title: Message
    if_blank: Message


class Tally(NamedTuple):
    told: Message
    """It has the values `right` and `all`."""
    right: int
    asked: int


class Scheme:
    """How the answers to one class set are read and marked. Each family has a subclass."""

    headings: ClassVar[Headings]
    details: ClassVar[Sequence[str]] = ()
    """The headings of the family's own columns in the file of marks."""
    mark_type: ClassVar[type[Mark]] = Mark
    parts: Mapping[str, Part]
    versions: int | None
    """How many were printed, if that was said."""

    def prepare(self, answers: Sequence[Answer]) -> None:
        """Raise `InputError` once, for what would otherwise be wrong in every row."""

    def algorithm_of(self, answer: Answer) -> str:
        raise NotImplementedError

    def marker(self, version: int) -> Callable[[Any], None]:
        """Generate a version's problem, and give a function that fills in a mark for it."""
        raise NotImplementedError

    def tally(self, marks: Sequence[Any]) -> Tally:
        right = sum(all(mark.points.values()) and not mark.unread for mark in marks)
        told = msg("Answers that are right in every part: {right:,} of {all:,}.")
        return Tally(told, right, len(marks))

    def warning(self, marks: Sequence[Any]) -> Message | None:
        """Says so if the answers seem to belong to different worksheets."""
        return None

    def mark_parts(self, mark: Mark, judge: Callable[[str, str], Iterable[Message]]) -> None:
        """Given a part and its text, `judge` records the point and yields the feedback."""
        for name, part in self.parts.items():
            try:
                if text := mark.answer.parts.get(name):
                    mark.notes += judge(name, text)
                elif text is not None:
                    mark.points[name] = False
                    mark.notes.append(part.if_blank)
            except InputError as error:
                mark.refuse(error)


class Marks(NamedTuple):
    scheme: Scheme
    marks: list[Any]
    warning: Message | None = None
    """Set if the answers seem to belong to different worksheets."""
    notes: Sequence[Message] = ()
    """Notes on the parts of the file that were not used."""

    @property
    def nbytes(self) -> int:
        return sum(3000 + sum(map(len, mark.answer.parts.values())) for mark in self.marks)

    @property
    def all_right(self) -> bool:
        return all(all(m.points.values()) and not (m.unread or m.doubted) for m in self.marks)

    @property
    def summary(self) -> Message:
        told, right, asked = self.scheme.tally(self.marks)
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
            told.using(right=right, all=asked),
            see_notes if unread else None,
            see_versions if doubted else None,
            self.warning or (doubt if 2 * right < asked - unread else None),
        )

    def rows(self) -> list[list[object]]:
        points = [f"{part}_mark" for part in self.scheme.parts]
        headings = ["student", "version", "algorithm", *points, "total", *self.scheme.details]
        return [[*headings, "note", "line"], *map(self._cells, self.marks)]

    def _cells(self, mark: Mark) -> list[object]:
        answer, points = mark.answer, mark.points
        return [
            answer.student,
            mark.version or answer.version,
            mark.algorithm or answer.algorithm,
            *(int(points[part]) if part in points else None for part in self.scheme.parts),
            sum(points.values()) if points else None,
            *mark.details(),
            mark.note,
            answer.line,
        ]
