"""Tracks what a reader did with each line of a file, so that nothing is dropped silently.

A reader marks each line as used, or as left out for a reason. Its result is an `Accounted`, which
reports all the lines that were not used, and raises an error if there are too many.
"""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import InitVar, dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from solver.errors import InputError
from solver.text.messages import Message, counted, excerpt, listed, msg

FEW_LINES = 5
"""This many lines may be left out of any file. Beyond that, most of the file must be used."""
MAX_NAMED = 6

_CONTENT = re.compile(r'[^\s,;"\x1a]')


class Reason(NamedTuple):
    words: Message
    deliberate: bool
    """Whether the author clearly meant the line not to be data. Such lines never cause an error."""


COMMENT = Reason(msg("comment"), True)
TITLE = Reason(msg("title"), True)
OF_SIZE = Reason(msg("the size"), True)
NOT_UNDERSTOOD = Reason(msg("not understood"), False)


def fault(why: Message, line: int | None = None, option: str = "file") -> InputError:
    return InputError(option, msg("Line {line}: {why}", line=line, why=why) if line else why)


def some_of(names: Iterable[object]) -> Message:
    """The first few names, for a note."""
    first = islice(names, MAX_NAMED + 1)
    texts = [name if isinstance(name, Message) else excerpt(str(name)) for name in first]
    return listed([*texts[:MAX_NAMED], "…"] if len(texts) > MAX_NAMED else texts)


def _ranges(lines: Sequence[int]) -> Message:
    """
    >>> str(_ranges([1, 4, 5, 6]))
    '1, 4–6'
    """
    # Consecutive numbers have the same difference from their index.
    runs = ([n for _, n in run] for _, run in groupby(enumerate(lines), lambda p: p[1] - p[0]))
    return some_of(f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs)


class Account:
    def __init__(self, text: str = "") -> None:
        self._text = text
        self._used: set[int] = set()
        self._all_used = False
        self._reasons: dict[int, Reason] = {}
        self._notes: list[Message] = []

    def use(self, lines: Iterable[int]) -> None:
        """Mark lines as used. This overrides `leave_out`: a comment may prove to be the header."""
        for line in lines:
            self._used.add(line)
            self._reasons.pop(line, None)

    def use_all(self) -> None:
        """Mark all lines as used, except those left out. For parsers that refuse unknown text."""
        self._all_used = True

    def leave_out(self, lines: Iterable[int], reason: Reason) -> None:
        self._reasons.update(dict.fromkeys(lines, reason))

    def note(self, note: Message) -> None:
        self._notes.append(note)

    def note_unused(self, note: Message, names: Iterable[object]) -> None:
        """Report columns, attributes or elements, if there are any. The note has `{names}`."""
        if unused := {str(name): name for name in names}.values():
            self.note(note.using(names=some_of(unused)))

    def settle(self) -> tuple[list[Message], list[int]]:
        """Return the notes and the unused lines' numbers. Raise if too many lines are unused."""
        groups: dict[int, tuple[Reason, str, list[int]]] = {}
        used = 0
        must_look = self._reasons or not self._all_used
        for number, line in enumerate(io.StringIO(self._text if must_look else ""), 1):
            if not _CONTENT.search(line):
                continue
            if number not in self._reasons and (self._all_used or number in self._used):
                used += 1
                continue
            reason = self._reasons.get(number, NOT_UNDERSTOOD)
            groups.setdefault(id(reason), (reason, " ".join(line.split()), []))[2].append(number)
        reports, lost = [], 0
        for reason, first, lines in groups.values():
            report = counted(
                "Line {lines} is left out ({reason}): “{text}”.",
                "Lines {lines} are left out ({reason}). The first is “{text}”.",
                len(lines),
            ).using(lines=_ranges(lines), reason=reason.words, text=excerpt(first))
            reports.append(report)
            lost += 0 if reason.deliberate else len(lines)
            if lost > max(FEW_LINES, used):
                why = msg("Too little of this file could be read: {used:,} of {all:,} lines. {why}")
                total = used + sum(len(lines) for *_, lines in groups.values())
                raise fault(why.using(used=used, all=total, why=report))
        return self._notes + reports, sorted(n for *_, lines in groups.values() for n in lines)


@dataclass(kw_only=True)
class Accounted:
    """The base class of every reader's result. Creating one calls `Account.settle`."""

    account: InitVar[Account]
    notes: list[Message] = field(init=False)
    """What was assumed, and what was not used."""
    left_out: list[int] = field(init=False)
    """The numbers of the lines that were not used."""

    def __post_init__(self, account: Account) -> None:
        self.notes, self.left_out = account.settle()
