"""The seeded graphs that a student's search is tried on, from small to large."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from random import Random

from solver.formats.graph import Edge, Graph
from solver.formats.typed import write_typed
from solver.problem import Problem

LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"
"""The names of the nodes between S and G."""
COUNTS = {2: 20, 3: 50, 4: 70, 5: 70, 6: 60, 7: 40, 9: 20, 12: 12, 20: 5, 40: 2}
"""How many graphs of each size are generated."""
_COSTS = ([1], [0, 1], [0, 1, 2], [1, 2], [1, 1, 2, 3, 5], range(1, 10), range(10))

Arc = tuple[str, str, int]


@dataclass(frozen=True, eq=False)
class Case(Problem[str]):
    """A one-way graph that is far quicker to build than a `GraphProblem`."""

    start: str
    nodes: Sequence[str]
    edges: Sequence[Arc]
    goal_names: Sequence[str]
    h: Mapping[str, int] = field(default_factory=dict)
    scale: int = 1

    @cached_property
    def _leaving(self) -> dict[str, list[tuple[str, int]]]:
        leaving: dict[str, list[tuple[str, int]]] = {node: [] for node in self.nodes}
        for source, target, cost in self.edges:
            leaving[source].append((target, cost))
        return leaving

    def moves(self, state: str) -> list[tuple[str, int]]:
        return self._leaving[state]

    def is_goal(self, state: str) -> bool:
        return state in self.goal_names

    def estimate(self, state: str) -> int:
        return self.h.get(state, 0)

    def name(self, state: str) -> str:
        return state

    def action(self, before: str, after: str) -> str:
        return f"{before} -> {after}"

    def all_states(self) -> Sequence[str]:
        return self.nodes

    def counting_moves(self) -> "Case":
        return replace(self, edges=[(source, target, 1) for source, target, _ in self.edges], h={})

    def _relaxed(self, values: dict[str, float]) -> dict[str, float]:
        """Bellman and Ford: lowers each value until none is above a successor's plus the cost."""
        while lower := {a: c + values[b] for a, b, c in self.edges if c + values[b] < values[a]}:
            values |= lower
        return values

    @cached_property
    def remaining(self) -> dict[str, float]:
        """The true cost from each node to a goal."""
        return self._relaxed({node: 0 if self.is_goal(node) else math.inf for node in self.nodes})

    @cached_property
    def is_consistent(self) -> bool:
        return all(self.estimate(a) <= cost + self.estimate(b) for a, b, cost in self.edges)

    def with_sound_estimates(self, consistent: bool) -> "Case":
        """The same graph with h lowered until it is admissible, or consistent too."""
        h = {node: min(self.estimate(node), self.remaining[node]) for node in self.nodes}
        h = self._relaxed(h) if consistent else h
        return replace(self, h={node: int(value) for node, value in h.items() if value})

    def typed(self) -> str:
        edges = [
            Edge(source, target, Decimal(cost) / self.scale) for source, target, cost in self.edges
        ]
        estimates = {node: Decimal(value) / self.scale for node, value in self.h.items() if value}
        ends = self.start, list(self.goal_names)
        return write_typed(Graph(list(self.nodes), edges, estimates, {}, *ends))


def _names(size: int) -> list[str]:
    """Long names catch code such as `set(start)`, which one letter would let through."""
    if size < 9:
        return ["S", *LETTERS[: size - 2], "G"]
    return ["Start", *(f"N{number}" for number in range(1, size - 1)), "Goal"]


def _random_graph(size: int, chance: Random) -> Case:
    nodes = _names(size)
    start, *between, goal = nodes
    ranked = [start, *chance.sample(between, len(between)), goal]
    reach = chance.choice((1, 2, 3))  # A short reach makes a deep graph.
    pairs = [(max(0, to - chance.randint(1, reach)), to) for to in range(1, size)]
    has_cycles = chance.random() < 0.6
    for _ in range(chance.randint(0, size + 1)):
        source = chance.randrange(size - 1)
        lowest = max(0, source - 3) if has_cycles else source + 1
        pairs.append((source, chance.randint(lowest, min(size - 1, source + 4))))
    costs = chance.choice(_COSTS)
    edges = [(ranked[a], ranked[b], chance.choice(costs)) for a, b in pairs]
    if chance.random() < 0.15:
        edges += [(target, source, cost) for source, target, cost in edges if source != target]
    goals = [goal]
    if chance.random() < 0.12:
        edges = [edge for edge in edges if edge[1] != goal]
    elif between and chance.random() < 0.1:
        goals.append(chance.choice(between))
    chance.shuffle(edges)
    return Case(start, nodes, edges, goals)


def _guessing(case: Case, chance: Random, consistent: bool) -> Case:
    exact = chance.choice((0.5, 0.8, 1)) if consistent else 0.5
    h = {}
    for node, cost in case.remaining.items():
        most = chance.randint(0, 9) if cost == math.inf else int(cost)
        h[node] = most if chance.random() < exact else chance.randint(0, most * consistent)
    return replace(case, h=h).with_sound_estimates(consistent)


def _random_graphs(seed: int, consistent: bool) -> Iterator[Case]:
    chance = Random(seed)
    for size, count in COUNTS.items():
        for number in range(count):
            case = _guessing(_random_graph(size, chance), chance, consistent)
            # Quarters catch code that takes costs for whole numbers, and add exactly as floats.
            yield replace(case, scale=4) if number % 6 == 5 else case


def consistent_cases() -> Iterator[Case]:
    yield Case("S", ["S", "G"], [("S", "G", 1)], ["G"])
    yield Case("S", ["S"], [], ["S"])
    yield Case("S", ["S", "G"], [], ["G"])
    yield Case("S", ["S", "G"], [("S", "G", 1), ("G", "S", 1)], ["S"])
    yield from _random_graphs(1, consistent=True)


def inconsistent_cases() -> Iterator[Case]:
    """Their estimates are admissible. The first needs B to be expanded twice."""
    edges = [("S", "A", 1), ("A", "B", 1), ("S", "B", 3), ("B", "G", 3)]
    yield Case("S", _names(4), edges, ["G"], {"A": 4})
    yield from (case for case in _random_graphs(2, consistent=False) if not case.is_consistent)
