"""Chooses the edge attribute that holds the cost, and reads its values."""

import re
from decimal import Decimal
from functools import cached_property

from solver.errors import InputError
from solver.formats.drafts.direction import is_direction
from solver.formats.drafts.draft import Draft
from solver.formats.graph import loosely
from solver.formats.reading.amounts import CURRENCIES, Amounts, any_quantity, split_unit
from solver.options import OptionName
from solver.text.messages import Message, counted, excerpt, listed, msg

NONE = "none"
MAX_ATTRIBUTES = 100
COST_WORDS = {"cost", "weight", "length", "distance", "kosten", "コスト", "距離", "重み"}
# Numbers that identify or draw an edge, or describe a street. They are used only when asked for.
_NOT_COSTS = re.compile(
    r"(.*[ _.])?id|key|index|no\.?|#|osmid|ref|name|lanes|maxspeed|speed_kph|width|bearing|grade.*"
    r"|reversed|layer|.*(font|arrow)size|penwidth|minlen|label(angle|distance)|.*color"
    r"|constraint|same.*(head|tail)|(head|tail)port|.*lp|pos|.*tooltip|from|to|u|v"
)
ESTIMATE = re.compile(
    r"h|h ?\(\w+\)|(h|heuristic)[ _]?values?|heuristics?|estimates?|ヒューリスティック|推定値"
)
_UNIT_COST = msg("1 for every edge")
_DRAWING = re.compile(r".*graphics|arrows|geometry|.*points|style|viz")
_ENDS_IN_NUMBER = re.compile(r".*[^\d\s] ?[=:(/] ?([0-9][0-9.,]*)\)?")
_LABEL_NUMBER = "number in label"


class AmbiguousCost(InputError):
    """The user must choose the cost attribute. `choices` are the possible answers."""

    def __init__(self, message: Message, choices: list[str]) -> None:
        super().__init__("cost_attribute", message)
        self.args, self.choices = (message, choices), choices


def shown(attribute: str) -> Message | str:
    """An attribute's display name. A column with no heading is named by its number."""
    if attribute == NONE:
        return _UNIT_COST
    numbered = re.fullmatch(r"column (\d+)", attribute)
    return msg("column {number}", number=numbered[1]) if numbered else attribute


def _numbers_in_labels(labels: dict[int, str]) -> dict[int, str]:
    """The number at the end of each label, as in “road (4)”. Empty unless every label has one."""
    numbers = {}
    for row, text in labels.items():
        if not (found := _ENDS_IN_NUMBER.fullmatch(text)):
            return {}
        numbers[row] = found[1]
    return numbers


class Costs:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._columns: dict[str, dict[int, str]] = {}
        """For each attribute, its text by edge index."""
        self._skipped: dict[str, object] = {}
        """A sample value of each attribute that is a list or dict, or is over `MAX_ATTRIBUTES`."""
        for row, link in enumerate(draft.links):
            for name, value in link.attributes.items():
                if isinstance(value, dict | list):
                    self._skipped[name] = value
                elif value is None or not (text := str(value).strip()):
                    continue
                elif name in self._columns or len(self._columns) < MAX_ATTRIBUTES:
                    self._columns.setdefault(name, {})[row] = text
                else:
                    self._skipped[name] = value
        if numbers := _numbers_in_labels(self._columns.get("label", {})):
            self._columns[_LABEL_NUMBER] = numbers

    @cached_property
    def choices(self) -> list[str]:
        return [*filter(self._could_be_cost, self._columns), NONE]

    def _could_be_cost(self, name: str) -> bool:
        if loosely(name) in COST_WORDS:
            return True
        if is_direction(name):
            return False
        texts = list(self._columns[name].values())
        sample = texts[:: len(texts) // 500 + 1]
        numbers = sum(any_quantity(text) is not None for text in sample)
        return name != NONE and 2 * numbers >= len(sample)

    def _ask(self, why: Message) -> AmbiguousCost:
        names = [*map(excerpt, self.choices[:-1])]
        unit = OptionName(f"{NONE} (1 for each edge)", _UNIT_COST)
        choices = listed([*(OptionName(name, listed([shown(name)])) for name in names), unit])
        question = msg("{why} Choose the cost: {choices}.", why=why, choices=choices)
        return AmbiguousCost(question, self.choices)

    def choose(self, asked: str | None) -> str:
        if asked is None:
            return self._guess()
        known = [*self._columns, NONE]
        if asked in known:
            return asked
        for name in known:
            if loosely(name) == loosely(asked):
                return name
        raise self._ask(msg("No edge has the attribute “{name}”.", name=excerpt(asked)))

    def _guess(self) -> str:
        likely = [name for name in self.choices[:-1] if not _NOT_COSTS.fullmatch(loosely(name))]
        likely = [name for name in likely if loosely(name) == "cost"] or likely
        if likely == [_LABEL_NUMBER]:
            example = excerpt(next(iter(self._columns["label"].values())))
            raise self._ask(msg("The labels hold numbers, as “{text}” does.", text=example))
        likely = [name for name in likely if name != _LABEL_NUMBER]
        likely.sort(key=lambda name: name.lower() == "label")  # A label is the last resort.
        if any(self._differ(likely[0], other) for other in likely[1:]):
            raise self._ask(msg("The edges have more than one number."))
        if likely:
            return likely[0]
        for name, column in self._columns.items():
            text = next(iter(column.values()))
            looks_numeric = re.match(r"\d", text) or ("label" in name and re.search(r"\d", text))
            if looks_numeric and name not in self.choices and not is_direction(name):
                note = msg("“{name}” is not the cost, because “{text}” is not a plain number.")
                self.draft.account.note(note.using(name=excerpt(name), text=excerpt(text)))
                break
        return NONE

    def _differ(self, name: str, other: str) -> bool:
        first, second = self._columns[name], self._columns[other]
        return first.keys() != second.keys() or any(
            text != second[row] and any_quantity(text) != any_quantity(second[row])
            for row, text in first.items()
        )

    def note_unused(self, chosen: str) -> None:
        """Report the numeric attributes that the search does not use."""
        unused = [
            name
            for name, value in self._skipped.items()
            if re.search(r"\d", str(value))
            and not (_NOT_COSTS.fullmatch(loosely(name)) or _DRAWING.fullmatch(loosely(name)))
        ]
        for name in self.choices[:-1]:
            if name == chosen or _NOT_COSTS.fullmatch(loosely(name)):
                continue
            if ESTIMATE.fullmatch(loosely(name)):
                note = msg(
                    "“{name}” is not used, because an estimate belongs to a node, not an edge. "
                    "Put the estimates in a second file."
                )
                self.draft.account.note(note.using(name=excerpt(name)))
            elif chosen == NONE or self._differ(chosen, name):
                unused.append(name)
        note = msg("These numbers on the edges are not used: {names}.")
        self.draft.account.note_unused(note, map(shown, unused))

    def _without_unit(self, name: str) -> dict[int, str]:
        """The column's numbers, if they are all in one unit."""
        column = self._columns[name]
        parts = {text: split_unit(text) for text in dict.fromkeys(column.values())}
        examples: dict[str, str] = {}
        for text, (number, unit) in parts.items():
            if unit or any_quantity(number):  # 0 is the same in any unit.
                examples.setdefault(unit, text)
        if examples.keys() & {*CURRENCIES}:
            examples.pop("", None)  # Spreadsheets often mark only some cells as money.
        if len(examples) > 1:
            a, b, *_ = examples.values()
            why = msg("The costs mix units, as “{a}” and “{b}” do. Write them all in one unit.")
            row = next(row for row, text in column.items() if text == b)
            raise self._refuse(name, row, why.using(a=excerpt(a), b=excerpt(b)))
        return {row: parts[text][0] for row, text in column.items()}

    def _refuse(self, name: str, row: int, why: Message) -> InputError:
        why = self.draft.links[row].locate(why)
        # The attribute may not be meant as a cost, so offer the other choices.
        has_alternative = len(self.choices) > 2 or name.lower() == "label"
        return self._ask(why) if has_alternative else InputError("file", why)

    def read(self, name: str) -> list[Decimal]:
        """Each edge's cost, in order."""
        links = self.draft.links
        costs = [Decimal(1)] * len(links)
        if name == NONE:
            return costs
        column = self._without_unit(name)
        amounts = Amounts(column.values(), self.draft.decimal_comma_likely)
        read = {text: amounts.read(text) for text in set(column.values())}
        for row, text in column.items():
            if isinstance(cost := read[text], Message):
                raise self._refuse(name, row, cost)
            costs[row] = cost
        if missing := len(links) - len(column):
            note = counted(
                "{n:,} edge has no “{name}”, and costs 1: from “{source}” to “{target}”.",
                "{n:,} edges have no “{name}”, and cost 1 each. "
                "The first is from “{source}” to “{target}”.",
                missing,
            )
            first = next(link for row, link in enumerate(links) if row not in column)
            ends = {"source": excerpt(first.source), "target": excerpt(first.target)}
            self.draft.account.note(note.using(name=excerpt(name), **ends))
        return costs
