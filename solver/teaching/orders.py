"""Reads a list of states as people write one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any
from weakref import WeakKeyDictionary

from solver.errors import InputError
from solver.options import Text, nearest, suggesting
from solver.problem import FILLERS, Problem
from solver.text.messages import excerpt, msg

ANSWER = Text(
    "answer", msg("Your order"), msg("The states expanded, in order."), "", longest=20_000
)
MAX_EXPLORED = 20_000
"""How many moves are tried to learn the names of a problem that cannot list its states."""
MAX_COMPARED = 5_000
MAX_WORDS = 12

_TOKEN = re.compile(r"[^\W_]+|\n|\S")
_WORD = re.compile(r"[^\W_]+")
_CIRCLED = re.compile("[①-⑳]")
_TUPLE = re.compile(r"\(([^(),]*,[^()]*)\)")
_NUMBERING = re.compile(r"(?<![\w.])(?:step\s*)?\(?([0-9]{1,5})(?:[):]|\.(?![0-9]))", re.IGNORECASE)
_SCORE = re.compile(r"(?<=[^\W\d]) ?\((?:[fgh] ?= ?)?[0-9.]+\)")
_indexes: "WeakKeyDictionary[Problem[Any], _Names]" = WeakKeyDictionary()


def read_order(text: str, problem: Problem[Any], met: Iterable[Any] = ()) -> list[str]:
    """The names in a text, spelt as the problem spells them.

    `met` gives more states to know by name, for a problem that cannot list them all.
    """
    plain = problem.untranslated(_plain(_CIRCLED.sub(" ", ANSWER.parse(text))))
    plain = _unnumbered(plain)
    if (names := problem.read_state_names(plain)) is None:
        names = _names_in(problem, met).read(plain)
    if not names:
        raise InputError(ANSWER.name, msg("The answer names no states."))
    return names


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("、", ",").replace("\r", "\n").strip()


def _unnumbered(text: str) -> str:
    """The text without the 1. 2. 3. of a numbered list."""
    first = _NUMBERING.match(text)
    if not first or int(first[1]) > 1:
        return text
    due = int(first[1])

    def drop(found: re.Match[str]) -> str:
        nonlocal due
        if int(found[1]) != due:
            return found[0]
        due += 1
        return "\n"

    rest = _NUMBERING.sub(drop, _TUPLE.sub(r"[\1]", text))
    return rest if any(map(str.isalnum, rest)) else text


def _names_in(problem: Problem[Any], met: Iterable[Any]) -> "_Names":
    listed = problem.states_with_every_name()
    if problem not in _indexes:
        states = listed or islice(_explored(problem), MAX_EXPLORED)
        _indexes[problem] = _Names(map(problem.name, states))
    index = _indexes[problem]
    more = [] if listed else [name for name in map(problem.name, met) if name not in index.names]
    return _Names([*index.names, *more]) if more else index


def _explored(problem: Problem[Any]) -> Iterator[Any]:
    yield from chain(problem.starts(), problem.goals() or ())
    queue, seen = list(problem.starts()), set(problem.starts())
    for state in queue:
        for successor, _ in problem.moves(state):
            yield successor
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)


def _loose(text: str) -> str:
    """Letters and digits alone, with no case and no Latin accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(c for c in letters if c.isalnum() or c in "\u3099\u309a")


class _Names:
    """Finds state names in a text. Longer names come first, and exact matches before loose ones."""

    def __init__(self, names: Iterable[str]) -> None:
        self._spelt: dict[tuple[str, ...], list[str]] = {}
        self._loose: dict[str, list[str]] = {}
        self.names = dict.fromkeys(names)
        for name in self.names:
            plain = _plain(name)
            self._spelt.setdefault(tuple(_TOKEN.findall(plain.casefold())), []).append(name)
            self._loose.setdefault(_loose(plain), []).append(name)
        self._lengths = sorted({len(tokens) for tokens in self._spelt} - {0}, reverse=True)
        self._all_short = all(len(key) <= 1 for key in self._loose)

    def read(self, text: str) -> list[str]:
        if not any("(" in tokens for tokens in self._spelt):
            text = _SCORE.sub(" ", text)
        tokens, at = _TOKEN.findall(text), 0
        names: list[str] = []
        while at < len(tokens):
            word = tokens[at]
            name, length = self._as_spelt(tokens, at) or self._loosely(tokens, at) or (None, 1)
            if name is not None:
                names.append(name)
            elif word.isalnum() and not self._is_aside(tokens, at, len(names)):
                names += self._run_together(tokens, at)
            at += length
        return names

    def _as_spelt(self, tokens: Sequence[str], at: int) -> tuple[str, int] | None:
        for length in self._lengths:
            part = tokens[at : at + length]
            if found := self._spelt.get(tuple(token.casefold() for token in part)):
                return self._one_of(found, part), len(part)
        return None

    def _loosely(self, tokens: Sequence[str], at: int) -> tuple[str, int] | None:
        if not tokens[at].isalnum():
            return None
        for end in range(at + 1, min(len(tokens), at + MAX_WORDS) + 1):
            found = self._loose.get(_loose("".join(tokens[at:end])), [])
            if tokens[at].isdigit():  # Keep "1 12" apart from "11 2".
                words = _WORD.findall(" ".join(tokens[at:end]).casefold())
                found = [name for name in found if _WORD.findall(name.casefold()) == words]
            if found:
                return self._one_of(found, tokens[at:end]), end - at
        return None

    @staticmethod
    def _one_of(names: Sequence[str], tokens: Sequence[str]) -> str:
        exact = [name for name in names if _TOKEN.findall(_plain(name)) == list(tokens)]
        if len(exact or names) > 1:
            why = msg("“{name}” could be {one} or {other}.", one=names[0], other=names[1])
            raise InputError(ANSWER.name, why.using(name=excerpt(" ".join(tokens))))
        return (exact or names)[0]

    def _is_aside(self, tokens: Sequence[str], at: int, so_far: int) -> bool:
        """A joining word, a bare list number, or a number such as #3."""
        word = tokens[at]
        if word.isdigit():
            follows = tokens[at + 1 : at + 2]
            counts = word == str(so_far + 1) and any(token[0].isalpha() for token in follows)
            return counts or tokens[at - 1 : at] == ["#"]
        return word.lower() in FILLERS

    def _run_together(self, tokens: Sequence[str], at: int) -> list[str]:
        word = tokens[at]
        begun = [names for key, names in self._loose.items() if key.startswith(_loose(word))]
        if len(begun) == 1 and len(begun[0]) == 1 and word.isalpha():  # Such as R for Rimnicu.
            return begun[0]
        letters = [self._as_spelt(word, index) for index in range(len(word))]
        if all(letters) and (self._all_short or not word.isdigit()):
            return [self._one_of(self._spelt[letter.casefold(),], [letter]) for letter in word]
        # A wrong 9,9 is reported whole, and not as a 9.
        if word.isdigit():
            length = min(self._lengths)
            word = "".join(tokens[at : at + length]).strip()
        known = dict(islice(self._loose.items(), MAX_COMPARED))
        close = nearest(_loose(word), known)
        why = msg("There is no state “{name}”.", name=excerpt(word))
        raise InputError(ANSWER.name, suggesting(why, close and known[close][0]))
