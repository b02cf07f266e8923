"""Text for people. It is kept apart from its values, so it can be translated when it is shown."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import reduce
from gettext import NullTranslations

ENGLISH = NullTranslations()
translations: ContextVar[NullTranslations] = ContextVar("translations", default=ENGLISH)


@dataclass(frozen=True)
class Message:
    """A `str.format` template and its values. `**` surrounds words that a page may stress."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: tuple[str, int] | None = None

    def translated(self) -> str:
        if self.plural:
            return translations.get().ngettext(self.template, *self.plural)
        return translations.get().gettext(self.template)

    def using(self, **values: object) -> "Message":
        return Message(self.template, {**self.values, **values}, self.plural)

    def __str__(self) -> str:
        return self.translated().replace("**", "").format_map(self.values)


def msg(template: str, /, **values: object) -> Message:
    return Message(template, values)


def counted(one: str, many: str, n: int, /, **values: object) -> Message:
    """A message whose wording depends on the number `{n}`."""
    return Message(one, {"n": n, **values}, (many, n))


def sentences(*parts: Message | None) -> Message:
    """Joins the parts that are not None, of which there must be one at least."""
    return reduce(lambda a, b: msg("{first} {second}", first=a, second=b), filter(None, parts))


def listed(items: Iterable[object]) -> Message:
    """One or more items, with commas between them."""
    return msg("{items}", items=reduce(lambda a, b: msg("{a}, {b}", a=a, b=b), items))


def excerpt(text: str, length: int = 40) -> str:
    """Enough of a text to recognise it by. Both ends are kept, since ids often share a prefix."""
    if len(text) <= length:
        return text
    tail = (length - 1) // 2
    return f"{text[: length - 1 - tail]}…{text[len(text) - tail :]}"


def language() -> str:
    return translations.get().info().get("language", "en")
