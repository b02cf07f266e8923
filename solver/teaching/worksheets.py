"""Generates small graphs that are worth tracing by hand, from a seed.

Marking generates the printed graphs again, so what a seed gives must never change.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from itertools import pairwise
from typing import Any

from solver.algorithms import ALGORITHMS, Algorithm, Repeats
from solver.algorithms.rules.options import PRESET, RULES
from solver.algorithms.rules.presets import PRESETS
from solver.analysis.verdict import judge
from solver.audit import audit_heuristic
from solver.classwork.versions import SEED, VERSIONS, BaseRecipe, dice_for, read_recipe
from solver.errors import InputError
from solver.formats.graph import Edge, Graph, Point, loosely
from solver.options import Choice, Option, Switch, Whole
from solver.path_search import PATH_SEARCH
from solver.problem import Soundness
from solver.problems.graph import GraphProblem
from solver.run import Run
from solver.running.dice import Dice
from solver.text.messages import Message, msg

MAX_ALGORITHMS, MAX_TRIES = 4, 5000
MIN_EXPANDED, MAX_EDGE_COST = 3, 9
BY_HAND = ("bfs", "dfs", "ucs", "greedy", "astar")
LETTERS = "ABCDEFHJ"
COLUMNS = {
    6: ((2, 2),),
    7: ((2, 3), (3, 2)),
    8: ((3, 3), (2, 2, 2)),
    9: ((2, 3, 2), (3, 2, 2), (2, 2, 3)),
    10: ((3, 2, 3), (2, 3, 3), (3, 3, 2)),
}
"""For each number of nodes, how many may stand in each column between the start and the goal."""
SOUNDNESS = {
    "consistent": Soundness(admissible=True, consistent=True),
    "admissible": Soundness(admissible=True, consistent=False),
    "neither": Soundness(admissible=False, consistent=False),
}


class _Algorithms(Choice):
    def parse(self, text: str) -> str:
        names = {*re.split(r"[\s,、;]+", loosely(text))} - {""}
        if not 0 < len(names) <= MAX_ALGORITHMS or names - self.choices.keys():
            raise self.refuse(text)
        return ",".join(name for name in self.choices if name in names)

    def accepts(self) -> Message:
        return msg("from 1 to {most} of {choices}", most=MAX_ALGORITHMS, choices=", ".join(BY_HAND))


OPTIONS: tuple[Option, ...] = (
    SEED,
    VERSIONS,
    _Algorithms(
        "algorithms",
        msg("Algorithms"),
        msg("The searches to trace on each sheet."),
        "bfs,ucs,astar",
        choices={name: ALGORITHMS[name].menu_title() for name in BY_HAND},
    ),
    Whole("nodes", msg("Nodes"), msg("The size of each graph."), 8, low=6, high=10),
    Switch("directed", msg("One-way edges"), msg("Off makes every edge two-way."), True),
    Choice(
        "heuristic",
        msg("Heuristic"),
        msg("Whether the estimates are consistent, only admissible, or neither."),
        "consistent",
        choices={
            "consistent": msg("Consistent"),
            "admissible": msg("Only admissible"),
            "neither": msg("Not admissible"),
        },
    ),
    PRESET,
    *RULES,
)


@dataclass(frozen=True)
class Recipe(BaseRecipe):
    """The options that determine a set of sheets. A version's graph ignores `versions`."""

    algorithms: tuple[str, ...]
    nodes: int
    directed: bool
    heuristic: str
    rules: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, options: Mapping[str, object]) -> "Recipe":
        values = read_recipe(OPTIONS, options)
        rules = tuple((o.name, values[o.name]) for o in (PRESET, *RULES) if o.name in values)
        values = {option.name: option.default for option in OPTIONS} | values
        values["algorithms"] = tuple(values["algorithms"].split(","))
        values["rules"] = rules
        return cls(**{field.name: values[field.name] for field in fields(cls)})

    @property
    def steps(self) -> int:
        """The steps that a trace table has room for. No search takes more."""
        rules = dict(self.rules)
        preset = PRESETS[rules["rules"]].rules if "rules" in rules else {}
        may_revisit = {**preset, **rules}.get("repeats") in (Repeats.PATH, Repeats.NONE)
        return self.nodes + (8 if may_revisit else 3)

    def search(self, problem: GraphProblem, algorithm: str) -> Algorithm:
        return PATH_SEARCH.set_up(problem, {**dict(self.rules), "algorithm": algorithm})


class Candidate:
    """A generated graph. A version gets the first candidate that suits the chosen algorithms."""

    def __init__(self, graph: Graph, recipe: Recipe) -> None:
        self.graph, self.problem, self._recipe = graph, GraphProblem(graph), recipe
        self.audit = audit_heuristic(self.problem)
        self._orders: dict[str, tuple[str, ...] | None] = {}

    def suits(self, algorithms: Sequence[str]) -> bool:
        """Whether each search is worth tracing on it, and no two give the same order."""
        for name in reversed(algorithms):  # The later ones fail most often.
            if name not in self._orders:
                self._orders[name] = self._order_if_worth_tracing(name)
            if not self._orders[name]:
                return False
        return len({self._orders[name] for name in algorithms}) == len(algorithms)

    def _order_if_worth_tracing(self, name: str) -> tuple[str, ...] | None:
        recipe = self._recipe
        search = recipe.search(self.problem, name)
        search.rules = replace(search.rules, max_steps=recipe.steps)
        trace = search.record()
        run = Run(search, trace, judge(search, trace, audit=lambda _: self.audit))
        if not run.verdict.path or run.expanded < MIN_EXPANDED or _has_tie(run):
            return None
        # An overestimate that does no harm teaches nothing.
        if (name, recipe.heuristic, run.verdict.optimal) == ("astar", "neither", "proven"):
            return None
        return tuple(run.order())


def candidates(recipe: Recipe, version: int, tries: int = MAX_TRIES) -> Iterator[Candidate]:
    dice = dice_for(recipe.seed, version)
    for _ in range(tries):
        graph = _random_graph(dice, recipe)
        graph = replace(graph, estimates=_estimates(dice, graph, recipe.heuristic))
        if len(graph.edges) < recipe.nodes * 3 // 2 - 1:  # Too few branches to be interesting.
            continue
        candidate = Candidate(graph, recipe)
        if candidate.audit.soundness == SOUNDNESS[recipe.heuristic]:
            yield candidate


def deal(recipe: Recipe, version: int) -> Graph:
    """The graph of one version, counted from 1."""
    for candidate in candidates(recipe, version):
        if candidate.suits(recipe.algorithms):
            return candidate.graph
    why = msg(
        "No graph was found on which these searches end soon and in different orders. "
        "Choose fewer algorithms, more nodes, one-way edges or other rules."
    )
    raise InputError("algorithms", why)


def _random_graph(dice: Dice, recipe: Recipe) -> Graph:
    """Nodes stand in columns. Edges join only adjacent nodes or columns, so none cross."""
    shapes = COLUMNS[recipe.nodes]
    letters = iter(dice.shuffled(LETTERS[: recipe.nodes - 2]))
    middle = [[next(letters) for _ in range(n)] for n in dice.pick(shapes)]
    columns = [["S"], *middle, ["G"]]
    positions: dict[str, Point] = {}
    pairs = [pair for left, right in pairwise(columns) for pair in _join_columns(dice, left, right)]
    for x, column in enumerate(columns):
        gap = 3 if len(column) == 2 else 2
        for place, node in enumerate(column):
            positions[node] = (3 * x, gap * ((len(column) - 1) / 2 - place))
        for upper, lower in pairwise(column):
            if dice.roll(0, 2):  # Join two in three, in a random direction.
                pairs.append((lower, upper) if dice.roll(0, 1) else (upper, lower))
    # Sorted, so that the listed order of successors is the alphabetical one.
    edges = [
        Edge(source, target, Decimal(dice.roll(1, MAX_EDGE_COST)), not recipe.directed)
        for source, target in sorted(pairs, key=sorted)
    ]
    return Graph(list(positions), edges, {}, positions, "S", ["G"])


def _join_columns(dice: Dice, left: list[str], right: list[str]) -> list[tuple[str, str]]:
    """Walk down two columns together, so that every node gets an edge and no edges cross."""
    a = b = 0
    edges = [(left[0], right[0])]
    while (a, b) != (len(left) - 1, len(right) - 1):
        steps = [(a + 1, b), (a, b + 1), (a + 1, b + 1)]
        steps = [(i, j) for i, j in steps if i < len(left) and j < len(right)]
        a, b = dice.pick(steps)
        edges.append((left[a], right[b]))
    return edges


def _estimates(dice: Dice, graph: Graph, heuristic: str) -> dict[str, Decimal]:
    problem = GraphProblem(graph)
    remaining = audit_heuristic(problem).true
    true = {node: remaining[node] // problem.scale for node in graph.nodes}
    h = {node: dice.roll((cost + 2) // 3, cost) for node, cost in true.items()}
    if heuristic == "consistent":
        for node in graph.nodes * len(graph.nodes):  # Relax every node n times, as in Bellman-Ford.
            onward = [cost // problem.scale + h[after] for after, cost in problem.moves(node)]
            h[node] = min([h[node], *onward])
    elif heuristic == "neither":
        for node in dice.shuffled(graph.nodes[1:-1])[:2]:
            h[node] = true[node] + dice.roll(2, 6)
    return {node: Decimal(estimate) for node, estimate in h.items()}


def _has_tie(run: Run) -> bool:
    """Whether a node was expanded while another with the same f was in the frontier."""
    if not run.search.ranked:
        return False
    trace, taken_at = run.trace, run.trace.taken_at.tolist()
    f = list(map(run.search.f, trace.g.tolist(), trace.h.tolist()))
    return any(
        f[other] == f[trace.taken[step]] and taken_at[other] > step
        for step in range(1, trace.steps + 1)
        for other in range(trace.nodes_by[step - 1])
    )
