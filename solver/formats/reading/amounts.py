"""Parses numbers in the notations that files use: 1.5, 1,5, 1,234.5, 1.234,5 or €4."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from solver.formats.graph import out_of_range
from solver.options import read_number
from solver.text.messages import Message, excerpt, msg

CURRENCIES = "$€£¥"
_NUMERAL = re.compile(r"[-+−]?[\d.,]*\d")
_PLAIN = re.compile(r"[0-9]{1,15}(\.[0-9]{1,40})?")
_DECORATION = re.compile(r"^'|^[$€£¥]\s*|\s*[$€£¥円]$|(?<=\d)[ '’](?=\d{3}(?!\d))")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_BY_DECIMAL_MARK = {
    ".": re.compile(r"[+-]?([1-9]\d{0,2}(,\d{2,3})*,\d{3}|\d*)(\.\d*)?([eE][+-]?\d+)?"),
    ",": re.compile(r"[+-]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?([eE][+-]?\d+)?"),
}
_UNITS = {
    spelling: spellings.split()[0]
    for spellings in (
        "km kms kilometre kilometres kilometer kilometers",
        "m metre metres meter meters",
        "mi mile miles",
        "ft foot feet",
        "yd yard yards",
        "h hr hrs hour hours std 時間",
        "min mins minute minutes 分",
        "s sec secs second seconds 秒",
        "d day days",
        "step steps",
        "€ eur euro euros",
        "$ usd dollar dollars",
        "£ gbp",
        "¥ jpy yen 円",
        *("cm", "mm", "nm", "ms", "kg", "kwh"),
    )
    for spelling in spellings.split()
}
_UNIT_AFTER = re.compile(r"(.*\d)\s*([^\W\d]+|[$€£¥])\.?")


def is_numeral(cell: str) -> bool:
    """A quick test, for telling numbers from names in every row."""
    return bool(_NUMERAL.fullmatch(cell))


def _bare(text: str) -> str:
    return _DECORATION.sub("", unicodedata.normalize("NFKC", text).strip().replace("−", "-"))


def _read(text: str, mark: str) -> Decimal | None:
    if not _BY_DECIMAL_MARK[mark].fullmatch(text):
        return None
    return read_number(text.replace("," if mark == "." else ".", "").replace(",", "."))


def any_number(text: str) -> Decimal | None:
    """The number, if the text is one with either decimal mark."""
    if _PLAIN.fullmatch(text):
        return Decimal(text)
    number = _read(text := _bare(text), ".")
    return _read(text, ",") if number is None else number


def split_unit(text: str) -> tuple[str, str]:
    """Split “24 miles” into (“24”, “mi”). The unit is "" if it is missing or unknown."""
    if not text[-1:].isdigit() and len(text) < 100:
        match = _UNIT_AFTER.fullmatch(unicodedata.normalize("NFKC", text))
        if match and (unit := _UNITS.get(match[2].lower())) and any_number(match[1]) is not None:
            return match[1], unit
    return text, text[0] if text.startswith(tuple(CURRENCIES)) else ""


def any_quantity(text: str) -> Decimal | None:
    """The number, with or without a unit."""
    return any_number(split_unit(text)[0])


def is_quantity(text: str) -> bool:
    return any_number(split_unit(text)[0]) is not None


class Amounts:
    """Reads costs or estimates. The column's other values decide whether 1,234 is a decimal."""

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
        if self.marks != {"."} and _AMBIGUOUS.fullmatch(bare := _bare(text)):
            if self.marks != {","}:
                why = msg(
                    "“{text}” could be a decimal or thousands. "
                    "Leave out the thousands mark, or add a 0 after the decimals."
                )
                return why.using(text=text)
            number = _read(bare, ",") or number
        return out_of_range(number, text) or number.copy_abs()
