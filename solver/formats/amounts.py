"""Numbers as files spell them: 1.5, 1,5, 1,234.5, 1.234,5 or €4."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from solver.graph import MAX_COST
from solver.messages import Message, excerpt, msg
from solver.options import read_number

_PLAIN = re.compile(r"[0-9]{1,15}(\.[0-9]{1,40})?")
_DECORATION = re.compile(r"^'|^[$€£¥]\s*|\s*[$€£¥円]$|(?<=\d)[ '’](?=\d{3}(?!\d))")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_MARK = {
    ".": re.compile(r"[+-]?([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d*)(\.\d*)?([eE][+-]?\d+)?"),
    ",": re.compile(r"[+-]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?([eE][+-]?\d+)?"),
}


def _bare(text: str) -> str:
    return _DECORATION.sub("", unicodedata.normalize("NFKC", text).strip().replace("−", "-"))


def _read(text: str, mark: str) -> Decimal | None:
    if not _WITH_MARK[mark].fullmatch(text):
        return None
    return read_number(text.replace("," if mark == "." else ".", "").replace(",", "."))


def any_number(text: str) -> Decimal | None:
    """The number, if the text is one with either decimal mark."""
    if _PLAIN.fullmatch(text):
        return Decimal(text)
    number = _read(text := _bare(text), ".")
    return _read(text, ",") if number is None else number


class Amounts:
    """Reads costs or estimates. Whether 1,234 is a decimal is settled by the values beside it."""

    def __init__(self, texts: Iterable[str], comma_likely: bool = False) -> None:
        texts = set(texts)
        self.marks = {"."}
        if comma_likely or any("," in text or "，" in text for text in texts):
            self.marks = set()
            for text in map(_bare, texts):
                if len(fitting := [mark for mark in ".," if _read(text, mark) is not None]) == 1:
                    self.marks.update(fitting)

    def read(self, text: str) -> Decimal | Message:
        """The amount, or why the text is not one."""
        if (number := any_number(text)) is None:
            return msg("“{text}” is not a number.", text=excerpt(text))
        if self.marks != {"."} and _EITHER.fullmatch(bare := _bare(text)):
            if self.marks != {","}:
                why = msg(
                    "“{text}” could be a decimal or thousands. "
                    "Leave out the thousands mark, or add a 0 after the decimals."
                )
                return why.using(text=text)
            number = _read(bare, ",") or number
        if number < 0:
            return msg("{text} is negative. Costs and estimates are 0 or more.", text=text)
        if number > MAX_COST:
            return msg("{text} is above the limit of {most:,}.", text=text, most=MAX_COST)
        return number.copy_abs()
