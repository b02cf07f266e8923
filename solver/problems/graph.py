"""Finding a route through a weighted graph."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

from solver.audit import audit_heuristic
from solver.errors import InputError
from solver.formats.graph_file import Reading, read_graph_file
from solver.formats.node_link import from_document
from solver.formats.typed import quote, read_estimates, read_names, read_typed
from solver.graph import Graph
from solver.messages import Message, excerpt, msg, sentences
from solver.options import Choice, Switch, Text
from solver.problem import ROUNDED, Example, Problem, Soundness
from solver.sources import ENCODING, FILE, STORED, read_file, source_given
from solver.store import load_stored

MOST_DECIMALS = 9
LARGEST_TOTAL = 2**62

EXAMPLES = (
    Example(msg("Romania"), msg("A* on the textbook's road map."), {"example": "romania"}),
    Example(
        msg("The cheap detour"),
        msg("The path with the fewest edges is not the cheapest."),
        {"example": "detour"},
    ),
    Example(
        msg("The overestimate"),
        msg("One estimate is too high, and A* misses the best path."),
        {"example": "overestimate"},
    ),
    Example(
        msg("The re-opening"),
        msg("A cheaper path turns up after a state was expanded."),
        {"example": "reopening"},
    ),
    Example(
        msg("Eleven junctions"),
        msg("A queue against a stack, on a small street plan."),
        {"example": "junctions", "algorithm": "bfs"},
    ),
)


@cache
def example_text(name: str) -> str:
    return files("solver").joinpath("examples", f"{name}.txt").read_text(encoding="utf-8")


def _read_source(values: Mapping[str, Any]) -> tuple[Graph, Reading | None]:
    if "example" in values and "text" in values:
        raise InputError("example", msg("Give an example or a graph of your own, not both."))
    source = source_given(values)
    directed = values.get("directed")
    if path := values.get("file"):
        encoding, cost_attribute = values.get("encoding"), values.get("cost_attribute")
        reading = read_graph_file(read_file(path), path, encoding, cost_attribute, directed)
        return reading.graph, reading
    for name in ("encoding", "cost_attribute"):
        if name in values:
            raise InputError(name, msg("{option} applies only to a file.", option=name))
    if source == "stored":
        graph = from_document(load_stored("graph", values["stored"]))
    else:
        graph = read_typed(values.get("text") or example_text(values.get("example", "romania")))
    return graph.with_direction(directed), None


def read_graph(values: Mapping[str, Any]) -> Graph:
    """The graph that the options name."""
    return _read_source(values)[0]


class GraphProblem(Problem[str]):
    """States are node names. Successors come in the order their edges were written."""

    kind, title, position = "graph", msg("Graph"), 1
    examples = (
        *EXAMPLES,
        Example(
            msg("Every path"),
            msg("A queue of paths lists every route through the junctions."),
            {"example": "junctions", "algorithm": "bfs", "solutions": "all"},
        ),
    )
    options = (
        Choice(
            "example",
            msg("Example"),
            msg("A built-in graph."),
            "romania",
            choices={example.options["example"]: example.title for example in EXAMPLES},
        ),
        Text("text", msg("Graph text"), msg("A graph in the typed format."), longest=60_000),
        FILE,
        ENCODING,
        STORED,
        Text(
            "cost_attribute",
            msg("Cost"),
            msg("The attribute or column of a file that holds the cost, or none for 1 each."),
            longest=200,
        ),
        Switch(
            "directed",
            msg("One-way edges"),
            msg("Off makes every edge two-way, and on makes each one-way as it was written."),
            None,
        ),
        Text("start", msg("From"), msg("The node to start from, if not the graph's own.")),
        Text("goal", msg("To"), msg("One or more goal nodes, if not the graph's own.")),
        Choice(
            "heuristic",
            msg("Heuristic"),
            msg("The estimate h of the cost to the goal."),
            "given",
            choices={
                "given": msg("Given"),
                "zero": msg("Zero"),
                "straight-line": msg("Straight line"),
            },
        ),
        Text("estimates", msg("Edited h"), msg("Changes to h, as in A=3; B=0."), longest=10_000),
    )

    understood: Message | None = None
    """What was read, if the graph came from a file."""

    def __init__(
        self,
        graph: Graph,
        start: str | None = None,
        goal: str | None = None,
        heuristic: str | None = None,
        estimates: str = "",
    ) -> None:
        self.graph = graph
        self.edits = read_estimates(estimates, graph, "estimates")
        self.warnings: list[Message] = []
        self.nbytes = 20_000 + 500 * (len(graph.nodes) + len(graph.edges))
        self.start = self._choose_start(start)
        self.goal_names = self._choose_goals(goal)
        self._goal_set = frozenset(self.goal_names)
        costs = Counter(edge.cost for edge in graph.edges)
        self._choose_scale(costs)
        self._units = {cost: self.units(cost) for cost in costs}
        self._leaving = self._adjacency(reverse=False)
        self.equal_costs = len(costs) <= 1
        self._choose_heuristic(heuristic)
        if self.edits:
            self._estimates |= {node: int(h * self.scale) for node, h in self.edits.items()}
            self.soundness = None

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        own = values.keys() & {"start", "goal", "heuristic", "estimates"}
        graph, reading = _read_source(values)
        try:
            problem = cls(graph, **{name: values[name] for name in own})
        except InputError as error:
            if reading is None:
                raise
            option = "file" if error.option == "text" else error.option
            raise InputError(option, sentences(reading.summary, error.message)) from None
        if reading:
            problem.understood = reading.summary
            problem.warnings[:0] = reading.notes
        return problem

    def settings(self) -> dict[str, object]:
        goals = self.goal_names
        goal = goals[0] if len(goals) == 1 else " ".join(map(quote, goals))
        return {"start": self.start, "goal": goal, "heuristic": self.heuristic_name}

    def moves(self, state: str) -> list[tuple[str, int]]:
        return self._leaving[state]

    def moves_into(self, state: str) -> list[tuple[str, int]]:
        return self._entering[state]

    def is_goal(self, state: str) -> bool:
        return state in self._goal_set

    def estimate(self, state: str) -> int:
        return self._estimates.get(state, 0)

    def goals(self) -> Sequence[str]:
        return self.goal_names

    def all_states(self) -> Sequence[str]:
        return self.graph.nodes

    def action(self, before: str, after: str) -> str:
        return f"{before} -> {after}"

    def units(self, cost: Decimal) -> int:
        return math.ceil(cost * self.scale)

    @cached_property
    def _entering(self) -> dict[str, list[tuple[str, int]]]:
        return self._adjacency(reverse=True)

    def _adjacency(self, reverse: bool) -> dict[str, list[tuple[str, int]]]:
        lists: dict[str, list[tuple[str, int]]] = {node: [] for node in self.graph.nodes}
        for source, target, cost, two_way in self.graph.edges:
            if reverse:
                source, target = target, source
            units = self._units[cost]
            lists[source].append((target, units))
            if two_way and source != target:
                lists[target].append((source, units))
        return lists

    def _node(self, option: str, name: str) -> str:
        if (node := self.graph.find(name)) is None:
            raise InputError(option, self.graph.no_such_node(name))
        return node

    def _names(self, text: str) -> list[str]:
        return [text] if self.graph.find(text) else read_names(text) or [text]

    def _choose_start(self, start: str | None) -> str:
        if start is not None:
            names = self._names(start)
            return self._node("start", names[0] if len(names) == 1 else start)
        if self.graph.start is None:
            why = msg("The graph has no start. Choose a start, such as “{name}”.")
            raise InputError("start", why.using(name=excerpt(self.graph.nodes[0])))
        return self.graph.start

    def _choose_goals(self, goal: str | None) -> list[str]:
        if goal is not None:
            return list(dict.fromkeys(self._node("goal", name) for name in self._names(goal)))
        if not self.graph.goals:
            why = msg("The graph has no goal. Choose a goal, such as “{name}”.")
            raise InputError("goal", why.using(name=excerpt(self.graph.nodes[-1])))
        return self.graph.goals

    def _choose_scale(self, costs: Counter[Decimal]) -> None:
        numbers = {*costs, *self.graph.estimates.values(), *self.edits.values()}
        total = sum(cost * n for cost, n in costs.items()) + max(numbers, default=0)
        # Two places at least, for straight-line distances.
        places = 2
        for number in numbers:
            while places <= MOST_DECIMALS and number.scaleb(places) % 1:
                places += 1
        if places > MOST_DECIMALS:
            # These must be rounded anyway, so a large map gives up a few more places to fit.
            places = MOST_DECIMALS
            while places > 4 and total * 10**places > LARGEST_TOTAL:
                places -= 1
            self.warnings.append(ROUNDED.using(places=places))
        self.scale = 10**places
        if total * self.scale > LARGEST_TOTAL:
            why = msg("These costs are too large to add exactly. Use smaller or rounder ones.")
            raise InputError("text", why)

    def _choose_heuristic(self, asked: str | None) -> None:
        graph = self.graph
        own_goal = not graph.goals or self._goal_set == set(graph.goals)
        only_placed = graph.placed and not graph.goals and not graph.estimates
        if asked or (own_goal and not only_placed):
            self._use_heuristic(asked or "given")
            if asked == "given" and graph.estimates and not own_goal:
                self.warnings.append(msg("The given estimates were made for another goal."))
            return
        if graph.placed:
            self._use_heuristic("straight-line")
            consistent = self._is_consistent()
            self.soundness = (
                Soundness(True, True) if consistent else audit_heuristic(self).soundness
            )
            if self.soundness and self.soundness.admissible:
                note = msg("For this goal, h is the straight-line distance, not the given h.")
                self.warnings.append(
                    msg("h is the straight-line distance.") if only_placed else note
                )
                return
        self._use_heuristic("zero")
        self.warnings.append(msg("For this goal, h is zero: no admissible estimates are known."))

    def _is_consistent(self) -> bool:
        """One pass over the edges, which spares most maps a full audit."""
        h = self._estimates
        return all(
            h[node] <= cost + h[successor]
            for node, moves in self._leaving.items()
            for successor, cost in moves
        )

    def _use_heuristic(self, name: str) -> None:
        graph = self.graph
        self.heuristic_name = name
        self._estimates: dict[str, int] = {}
        if name == "given":
            self._estimates = {node: int(h * self.scale) for node, h in graph.estimates.items()}
        elif name == "straight-line":
            if not graph.placed:
                why = msg("Straight lines need a position for every node, as in pos(A) = 3 4.")
                raise InputError("heuristic", why)
            goals = [graph.positions[goal] for goal in self.goal_names]
            for node, point in graph.positions.items():
                distance = min(math.dist(point, goal) for goal in goals)
                # Rounding first keeps 0.3 from becoming 0.29 through binary fractions.
                self._estimates[node] = int(round(distance * self.scale, 4))
        self.soundness = None if any(self._estimates.values()) else Soundness(True, True)
