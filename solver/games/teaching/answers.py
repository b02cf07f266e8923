"""Reads the values of nodes, and a list of pruned leaves, as people write them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from solver.errors import InputError
from solver.formats.graph import MAX_NAME_LENGTH, loosely
from solver.games.teaching.guesses import Guess, read_guess
from solver.games.teaching.working import Working
from solver.games.values import Value, read_value
from solver.options import Text, nearest, suggesting
from solver.text.messages import excerpt, msg

VALUES = Text(
    "values",
    msg("Your values"),
    msg("The values of any nodes, such as A=3, C≤2. A number alone is the root's."),
    "",
    longest=20_000,
)
PRUNED = Text(
    "pruned",
    msg("Pruned leaves"),
    msg("The names of the leaves that are never read, or “none”."),
    "",
    longest=20_000,
)
ANSWER_OPTIONS = (VALUES, PRUNED)

_SPELLINGS = {
    "≤": "<=|=<|[<≦⩽]",
    "=": "-+>|[→≈≒~]",
    "≥": ">=|=>|[>≧⩾]",
    "-": "[−–—‐]|ー(?=[0-9])",
    "/": "⁄",
    ",": "[、。・]",
    '"': "[“”]",
    "\n": "\r",
}
"""Each sign, and other ways to type it. Few keyboards have ≤, so < is read as that."""
_NUMBER = r"[-+]? ?(?:\d{1,9} (?=\d+/))?(?:\d{1,40}(?:[.,]\d{1,40})?|\.\d{1,40})(?: ?/ ?\d{1,40})?"
_END = rf"(?:{_NUMBER}|[-+]?(?:∞|inf(?:inity)?))"
_VALUE = (
    rf"(?:(?P<value>{_NUMBER}(?: ?以[上下])?|[\[(] ?{_END} ?, ?{_END} ?[\])])"
    r"|pruned|cut|枝刈り|[-x×✗?])(?=[\s,;]|\.(?!\d)|$)(?! ?[=:≤≥])"
)
_ENTRY = re.compile(
    rf'(?P<name>"[^"]*"|[^=:≤≥,;\n]{{1,{MAX_NAME_LENGTH + 10}}}?)'
    rf"(?: ?(?:[=:] ?){{0,2}}(?P<sign>[≤≥]) ?| ?(?:[=:] ?){{1,2}}| ){_VALUE}",
    re.IGNORECASE,
)
_LONE_VALUE = re.compile(rf"(?:= ?)?(?P<sign>[≤≥])? ?{_VALUE}", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[\s,;.]|and )*")
_CALL = re.compile(r"(?:v|value) ?\((.*)\)|node (.*)", re.IGNORECASE)
_NAME_IN_LIST = re.compile(r'"[^"]*"|[^,;\n"]+')
_LEAF_WITH_VALUE = re.compile(rf"(?<=\w) ?(?:\({_NUMBER}\)|= ?{_NUMBER})")
_NONE = {"none", "nothing", "no", "nil", "n/a", "-", "∅", "", "なし", "無し", "ない", "ありません"}
_ROOT = {"root", "根", "ルート"}


Claim = Guess | None
"""What a student wrote for one node. None says that it is pruned."""


class Answer(NamedTuple):
    values: Mapping[str, Claim] = {}
    pruned: Sequence[str] | None = None
    """The leaves, or None if that part was left out."""


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text))
    for sign, spellings in _SPELLINGS.items():
        text = re.sub(spellings, sign, text)
    return re.sub(r"[^\S\n]+", " ", text).strip()


class Reader:
    """Reads answers about one tree."""

    def __init__(self, working: Working) -> None:
        self._working, self._nodes = working, working.children
        self._spelt: dict[str, list[str]] = {}
        for node in self._nodes:
            for spelling in {_plain(node), loosely(_plain(node))}:
                self._spelt.setdefault(spelling, []).append(node)

    def _find(self, text: str) -> str | None:
        """Letter case matters only if two nodes differ in nothing else."""
        name = text.strip().strip('"')
        if name in self._nodes:
            return name
        found = self._spelt.get(name) or self._spelt.get(loosely(name), [])
        return found[0] if len(found) == 1 else None

    def _unknown(self, text: str, option: Text) -> InputError:
        why = msg("The tree has no node “{name}”.", name=excerpt(text.strip()))
        return InputError(option.name, suggesting(why, nearest(text, self._nodes)))

    def _node(self, text: str) -> str:
        call = _CALL.fullmatch(text := text.strip())
        if node := self._find(text) or (call and self._find(call[1] or call[2] or "")):
            return node
        if loosely(text) in _ROOT:
            return str(self._working.root)
        raise _unreadable(text) if read_value(text) is not None else self._unknown(text, VALUES)

    def values(self, text: str) -> dict[str, Claim]:
        text = _plain(VALUES.parse(text)).removeprefix("{").removesuffix("}").strip()
        if lone := _LONE_VALUE.fullmatch(text.rstrip(".,;")):
            return {self._working.root: _claim(lone)}
        claims: dict[str, Claim] = {}
        at = 0
        while (between := _BETWEEN.match(text, at)) and (at := between.end()) < len(text):
            if not (entry := _ENTRY.match(text, at)):
                raise _unreadable(re.split(r"[,;\n]", text[at:])[0])
            node, claim, at = self._node(entry["name"]), _claim(entry), entry.end()
            if not _agree(claims.setdefault(node, claim), claim):
                why = msg("{node} has two values. Give only its last.", node=excerpt(node))
                raise InputError(VALUES.name, why)
        if text and not claims:
            raise _unreadable(text)
        return claims

    def pruned(self, text: str) -> list[str] | None:
        """An inner node stands for the leaves under it."""
        if not (text := _plain(PRUNED.parse(text))):
            return None
        text = text if self._find(text) else text.strip("{}[].,; ")
        if loosely(text) in _NONE and not self._find(text):
            return []
        items = _NAME_IN_LIST.findall(text)
        nodes = [node for item in items for node in self._listed(item)]
        if not nodes:
            raise self._unknown(text, PRUNED)
        return list(self._working.leaves_under(*nodes))

    def _listed(self, item: str) -> Iterator[str]:
        if node := self._find(item):
            yield node
            return
        for word in _LEAF_WITH_VALUE.sub("", item).split():
            if node := self._find(word) or self._end_of_edge(word) or self._leaf_worth(word):
                yield node
            elif word.lower() not in ("and", "&", "と"):
                yield from self._run_together(word)

    def _end_of_edge(self, word: str) -> str | None:
        """C-I, or C→I, is the edge from C down to I."""
        parent, child = (self._find(end) for end in word.replace("=", "-").partition("-")[::2])
        return child if child and parent and self._working.parents.get(child) == parent else None

    @cached_property
    def _leaves_by_value(self) -> dict[Value, list[str]]:
        working, leaves = self._working, dict[Value, list[str]]()
        for leaf in working.leaves_under(working.root):
            leaves.setdefault(working.true_values[leaf], []).append(leaf)
        return leaves

    def _leaf_worth(self, word: str) -> str | None:
        if (value := read_value(word)) is None:
            return None
        leaves = self._leaves_by_value.get(value, [])
        if len(leaves) > 1:
            why = msg("Several leaves have the value {value}. Give the leaves' names.")
            raise InputError(PRUNED.name, why.using(value=excerpt(word)))
        return leaves[0] if leaves else None

    def _run_together(self, word: str) -> list[str]:
        """IJ is I and J, but only in a tree where every name is one letter."""
        letters = [node for letter in word if letter != "と" and (node := self._find(letter))]
        if len(letters) < len(word.replace("と", "")) or max(map(len, self._nodes)) > 1:
            raise self._unknown(word, PRUNED)
        return letters


def _unreadable(text: str) -> InputError:
    why = msg("“{text}” could not be read. Write each node with its value, as in A=3, C≤2.")
    return InputError(VALUES.name, why.using(text=excerpt(text.strip())))


def _claim(entry: re.Match[str]) -> Claim:
    if not entry["value"]:
        return None
    if not (guess := read_guess((entry["sign"] or "") + entry["value"])):
        raise _unreadable(entry[0])
    return guess


def _agree(first: Claim, second: Claim) -> bool:
    return (first and first[:2]) == (second and second[:2])
