"""Finding a route through a weighted graph."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

from solver.audit import audit_heuristic
from solver.errors import InputError
from solver.formats.typed import quote, read_estimates, read_names, read_typed
from solver.graph import Graph
from solver.messages import Message, msg
from solver.options import Choice, Text
from solver.problem import Example, Problem, Soundness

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


def read_graph(values: Mapping[str, Any]) -> Graph:
    """The graph that the options name."""
    if "text" in values and "example" in values:
        raise InputError("example", msg("Give an example or a graph of your own, not both."))
    return read_typed(values.get("text") or example_text(values.get("example", "romania")))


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
        self._choose_scale()
        self._leaving = self._adjacency(reverse=False)
        self.equal_costs = len({edge.cost for edge in graph.edges}) <= 1
        self._choose_heuristic(heuristic)
        if self.edits:
            self._estimates |= {node: int(h * self.scale) for node, h in self.edits.items()}
            self.soundness = None

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        own = values.keys() & {"start", "goal", "heuristic", "estimates"}
        return cls(read_graph(values), **{name: values[name] for name in own})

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
            lists[source].append((target, self.units(cost)))
            if two_way and source != target:
                lists[target].append((source, self.units(cost)))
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
            raise InputError("start", msg("Choose a start, or add a line such as start = S."))
        return self.graph.start

    def _choose_goals(self, goal: str | None) -> list[str]:
        if goal is not None:
            return list(dict.fromkeys(self._node("goal", name) for name in self._names(goal)))
        if not self.graph.goals:
            raise InputError("goal", msg("Choose a goal, or add a line such as goal = G."))
        return self.graph.goals

    def _choose_scale(self) -> None:
        costs = [edge.cost for edge in self.graph.edges]
        numbers = {*costs, *self.graph.estimates.values(), *self.edits.values()}
        decimals = max((-int(n.normalize().as_tuple().exponent) for n in numbers), default=0)
        if decimals > MOST_DECIMALS:
            rounded = msg("Costs were rounded up, and estimates down, to {places} decimal places.")
            self.warnings.append(rounded.using(places=MOST_DECIMALS))
        # Two places at least, for straight-line distances.
        self.scale = 10 ** min(max(decimals, 2), MOST_DECIMALS)
        if (sum(costs) + max(numbers, default=0)) * self.scale > LARGEST_TOTAL:
            why = msg("These costs are too large to add exactly. Use smaller or rounder ones.")
            raise InputError("text", why)

    def _choose_heuristic(self, asked: str | None) -> None:
        graph = self.graph
        own_goal = not graph.goals or self._goal_set == set(graph.goals)
        if asked or own_goal:
            self._use_heuristic(asked or "given")
            if asked == "given" and graph.estimates and not own_goal:
                self.warnings.append(msg("The given estimates were made for another goal."))
            return
        if graph.placed:
            self._use_heuristic("straight-line")
            self.soundness = audit_heuristic(self).soundness
            if self.soundness and self.soundness.admissible:
                note = msg("For this goal, h is the straight-line distance, not the given h.")
                self.warnings.append(note)
                return
        self._use_heuristic("zero")
        self.warnings.append(msg("For this goal, h is zero: no admissible estimates are known."))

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
