"""Values and domains in few characters, as an exam's table has them."""

from itertools import groupby

from solver.constraints.domains import Domain
from solver.constraints.expressions import Value
from solver.constraints.network import Arc, Network

EMPTY = "∅"
_SHORTEST_RANGE, _LONGEST_ABBREVIATION = 5, 3


def in_full(value: Value) -> str:
    return str(value).replace("-", "−")


def with_ranges(values: list[Value]) -> list[str]:
    """
    >>> with_ranges([1, 2, 3, 4, 5, 7, 8, "x"])
    ['1..5', '7', '8', 'x']
    """
    words = []
    for _, group in groupby(
        enumerate(values), lambda p: p[1] - p[0] if isinstance(p[1], int) else p
    ):
        run = [in_full(value) for _, value in group]
        words += [f"{run[0]}..{run[-1]}"] if len(run) >= _SHORTEST_RANGE else run
    return words


def abbreviations(names: list[str]) -> dict[str, str]:
    """The fewest first letters that tell some names apart, if a few do.

    >>> abbreviations(["Monday", "Tuesday", "Thursday"]), abbreviations(["room1", "room2"])
    ({'Monday': 'Mo', 'Tuesday': 'Tu', 'Thursday': 'Th'}, {})
    """
    for length in range(1, _LONGEST_ABBREVIATION + 1):
        short = {name: name[:length].capitalize() for name in names}
        if len({*short.values()}) == len(names):
            return short if any(len(name) > length for name in names) else {}
    return {}


class Writer:
    def __init__(self, network: Network) -> None:
        self.network = network
        values = {value: None for variable in network.variables for value in variable.values}
        self.short = {value: in_full(value) for value in values}
        self.short.update(abbreviations([v for v in values if isinstance(v, str)]).items())
        # With a 0, digits that are run together look like one number.
        runs_together = 0 not in values and all(len(word) == 1 for word in self.short.values())
        self._separator = "" if runs_together else " "

    def value(self, variable: int, value: int) -> str:
        return in_full(self.network.value(variable, value))

    def assignment(self, variable: int, value: int) -> str:
        return f"{self.network.name(variable)} = {self.value(variable, value)}"

    def values(self, variable: int, domain: Domain) -> str:
        """In full, for a sentence."""
        return ", ".join(with_ranges(self.network.variables[variable].spell(domain))) or EMPTY

    def domain(self, variable: int, domain: Domain) -> str:
        """For a table, such as `RGB`, `135` or `1..8`."""
        values = self.network.variables[variable].spell(domain)
        words = with_ranges(values)
        if len(words) == 1 < len(values) or (self._separator and len(words) < len(values)):
            return " ".join(self.short.get(word, word) for word in words)
        return self._separator.join(self.short[value] for value in values) or EMPTY

    def arc(self, arc: Arc) -> str:
        return (
            f"{self.network.name(arc.variable)} → {', '.join(map(self.network.name, arc.others))}"
        )
