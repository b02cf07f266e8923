"""Options are declared once. The form, URL, command line, API and reference all read these."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from solver.errors import InputError
from solver.text.messages import Message, excerpt, language, msg, sentences

MAX_STEPS = 5_000_000

_NUMBER = re.compile(
    r"[+-]?([0-9]{1,40}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][+-]?[0-9]{1,2})?"
    r"|[+-]?0\.[0-9]{41,160}"  # How `spell` writes a tiny number.
)
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")


def read_number(text: str) -> Decimal | None:
    """The finite number that the text spells, exactly; full-width digits count.

    >>> read_number("－３"), read_number("3²")
    (Decimal('-3'), None)
    """
    # NFKC would also turn a raised or lowered digit into a plain one.
    text = unicodedata.normalize("NFKC", re.sub("[²³¹⁰-₉]", "^", text)).strip().replace("−", "-")
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a slip for, if any is much like it.

    >>> nearest("sibu", ["Arad", "Sibiu"]), nearest("Depot", ["Harbour"])
    ('Sibiu', None)
    """
    folded = {each.casefold(): each for each in known}
    return next((folded[close] for close in get_close_matches(word[:100].casefold(), folded)), None)


def no_such_option(name: str, known: Iterable[str]) -> Message:
    why = msg("There is no option “{name}”.", name=excerpt(name))
    return suggesting(why, nearest(name, known))


def suggesting(why: Message, suggestion: str | None) -> Message:
    return sentences(
        why, msg("Did you mean {nearest}?", nearest=suggestion) if suggestion else None
    )


@dataclass(frozen=True)
class OptionName:
    """An option or a choice in a message: its label on a page or in Japanese, else its name."""

    name: str
    label: Message

    def __str__(self) -> str:
        return self.name if language() == "en" else str(self.label)


@dataclass(frozen=True)
class Option:
    name: str
    label: Message
    help: Message
    default: Any = None

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def accepts(self) -> Message:
        """What a valid value looks like."""
        raise NotImplementedError

    @property
    def named(self) -> OptionName:
        return OptionName(self.name, self.label)

    def refuse(self, text: str) -> InputError:
        why = msg("{option} must be {accepts}, not “{text}”.", option=self.named)
        return InputError(self.name, why.using(accepts=self.accepts(), text=excerpt(text)))


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    longest: int = 1000

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise self.refuse(text)
        return text

    def accepts(self) -> Message:
        return msg("text of up to {longest:,} characters", longest=self.longest)


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    low: int | Decimal = 0
    high: int = MAX_STEPS

    def parse(self, text: str) -> Any:
        number = read_number(text)
        if number is None or not self.low <= number <= self.high:
            raise self.refuse(text)
        return number

    def accepts(self) -> Message:
        return msg("a number from {low:,} to {high:,}", low=self.low, high=self.high)


@dataclass(frozen=True, kw_only=True)
class Whole(Number):
    words: tuple[str, ...] = ()
    """Words that may stand in for a number, such as `end`."""

    def parse(self, text: str) -> int | str:
        text = text.strip()
        if text.lower() in self.words:
            return text.lower()
        number = super().parse(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
        if number != int(number):
            raise self.refuse(text)
        return int(number)

    def accepts(self) -> Message:
        span = msg("a whole number from {low:,} to {high:,}", low=self.low, high=self.high)
        if self.words:
            return msg("{span}, or {words}", span=span, words=", ".join(self.words))
        return span


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    choices: Mapping[Any, Message]

    def parse(self, text: str) -> Any:
        word = text.strip().lower()
        for choice in self.choices:
            if choice == word:
                return choice  # This may be the member of a StrEnum, and not a plain string.
        raise self.refuse(text)

    def accepts(self) -> Message:
        return msg("one of {choices}", choices=", ".join(self.choices))


class Switch(Choice):
    def __init__(self, name: str, label: Message, help: Message, default: bool | None) -> None:
        super().__init__(name, label, help, default, choices={"on": msg("On"), "off": msg("Off")})

    def parse(self, text: str) -> bool:
        return bool(super().parse(text) == "on")


def spell(value: object) -> str:
    """A value as it is written in a URL or on the command line."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return "" if value is None else str(value)


def describe_setting(option: Option, value: object) -> Message:
    """An option and its value, in the words of the form."""
    text = spell(value) or "–"
    words = option.choices if isinstance(option, Choice) else {"all": msg("all")}
    return msg("{option}: {value}", option=option.label, value=words.get(text, text))


def parse_options(declared: Iterable[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """The given options as typed values. A blank one counts as not given."""
    known = {option.name: option for option in declared}
    values = {}
    for name, value in given.items():
        if name not in known:
            raise InputError(name, no_such_option(name, known))
        if (text := spell(value)).strip():
            values[name] = known[name].parse(text)
    return values
