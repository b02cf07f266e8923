"""What is printed on a worksheet and on its key."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

from searchscope.scenes import scene_for
from searchscope.scenes.base import Focus, Picture
from searchscope.scenes.graph.diagram import draw_at
from searchscope.scenes.graph.labelled import GraphScene, can_label
from searchscope.scenes.graph.positions import fit
from solver.algorithms import Algorithm
from solver.analysis.step import Step
from solver.formats.graph import Graph
from solver.options import spell
from solver.problem import Backward
from solver.problems.graph import GraphProblem
from solver.problems.grid import GridProblem
from solver.problems.knight import Knight
from solver.problems.puzzle import Puzzle
from solver.problems.river import River
from solver.recording.events import DISCARDS, Event
from solver.recording.path import Path
from solver.recording.recorder import Node
from solver.run import Run
from solver.teaching.instructions import instructions, river_task
from solver.teaching.worksheets import Recipe, deal
from solver.text.messages import Message, counted, excerpt, msg, sentences

STAGE, MARGIN = (760, 360), (40, 32)
MAX_READABLE_NODES, MAX_READABLE_SIDE = 26, 24
MAX_MOVE_TEXT, MAX_FRONTIER_TEXT = 1000, 500
"""In characters. A key says how many more nodes wait than it has room for."""

_ESTIMATES = {
    ("puzzle", "manhattan"): msg("h sums each tile's rows and columns from its place in the goal."),
    ("puzzle", "misplaced"): msg("h counts the tiles that are out of place."),
    ("grid", "manhattan"): msg("h is the columns plus the rows to the goal."),
    ("grid", "octile"): msg(
        "h is the cost to the goal if all cells were plain floor, with diagonals."
    ),
    ("grid", "euclidean"): msg("h is the straight-line distance to the goal."),
}
_SUCCESSORS = {
    "listed": msg("Try successors in the order given."),
    "alphabetical": msg("Try successors in **alphabetical** order."),
    "reversed": msg("Try successors in the **reverse** of the order given."),
}


class Row(NamedTuple):
    taken: Message | str
    frontier: Message | str


@dataclass(frozen=True)
class Exercise:
    """One search of a sheet, with its answer."""

    title: Message
    rules: list[Message]
    value: str
    """The letter of the value to write beside each waiting node, if there is one."""
    steps: list[Row]
    order: str
    path: Message | str
    cost: str


@dataclass(frozen=True)
class Sheet:
    version: int | None
    task: Message
    picture: Picture
    moves: list[tuple[str, str]]
    """States and their successors, where the picture cannot show them."""
    rows: int
    exercises: list[Exercise]


@dataclass(frozen=True)
class Pack:
    sheets: list[Sheet]

    @property
    def nbytes(self) -> int:
        return 60_000 * len(self.sheets)


def _joined(names: Sequence[str]) -> str:
    return ("; " if any("," in name for name in names) else ", ").join(names)


def _has_value(search: Algorithm) -> bool:
    return search.ranked or search.informed


def _row(step: Step) -> Row:
    trace, search = step.trace, step.search

    def entry(node: Node) -> str:
        text = "←" * bool(trace.backward[node]) + excerpt(step.problem.label(trace.states[node]))
        value = search.show_f(int(trace.g[node]), int(trace.h[node]))
        return f"{text}\N{NO-BREAK SPACE}({value})" if _has_value(search) else text

    taken: Message | str = entry(step.node) if step.number else "–"
    if step.event in DISCARDS:
        taken = msg("{node}, discarded", node=taken)
    elif step.event == Event.GOAL:
        taken = msg("{node}, goal", node=taken)
    elif step.solution and step.node_in_focus != step.node:
        goal = excerpt(step.problem.label(trace.states[step.node_in_focus]))
        taken = msg("{node}, finds {goal}", node=taken, goal=goal)
    entries = [entry(node) for node in step.frontier(MAX_FRONTIER_TEXT)]
    fitting = bisect_right(list(accumulate(map(len, entries))), MAX_FRONTIER_TEXT)
    listed: Message | str = _joined(entries[:fitting])
    if more := len(step.waiting) - fitting:
        listed = msg("{a}, {b}", a=listed, b=msg("and {more:,} more", more=more))
    if begun := step.next_round if step.number else next(iter(trace.rounds), None):
        bound = spell(search.bound_amount(begun.bound))
        listed = msg(
            "{frontier} — a round begins, with bound {bound}", frontier=listed, bound=bound
        )
    return Row(taken, listed)


def _exercise(run: Run) -> Exercise:
    search, problem, trace = run.search, run.problem, run.trace
    paths = [Path.of(trace, solution) for solution in trace.solutions]
    path: Message | str = "; ".join(" → ".join(map(problem.label, r.states)) for r in paths)
    if not paths:
        path = msg("None yet.") if run.recording.stopped_by else msg("There is none.")
    return Exercise(
        search.title,
        instructions(search),
        search.f_name if _has_value(search) else "",
        [_row(Step(run, step)) for step in range(trace.steps + 1)],
        _joined([problem.label(trace.states[node]) for node in trace.taken[trace.expansions]]),
        path,
        "; ".join(problem.show(route.cost) for route in paths) or "–",
    )


def _graph_picture(scene: GraphScene, informed: bool) -> Picture:
    """The graph with every estimate, and no trace of a search."""
    problem = scene.problem
    drawn = scene.draw(Focus([problem.start]))
    markers = [
        replace(
            m, role="unreached", score=f"h={problem.show(problem.estimate(m.spot.name))}" * informed
        )
        for m in drawn.values["markers"]
    ]
    return replace(drawn, values={**drawn.values, "markers": markers})


def _graph_task(scene: GraphScene) -> Message:
    problem, two_way = scene.problem, any(line.edge.two_way for line in scene.diagram.lines)
    ends = msg("Search from **{start}** to **{goal}**.", start=problem.start)
    unpriced = all(edge.cost == 1 for edge in problem.graph.edges)
    return sentences(
        ends.using(goal=" / ".join(problem.goal_names)),
        msg("Every edge costs 1.") if unpriced else None,
        msg("An edge with no arrow goes both ways.") if two_way else None,
    )


def _alphabetical(search: Algorithm) -> Message:
    """The order of successors, for a graph whose listed order is alphabetical."""
    if search.rules.successors == "reversed":
        return msg("Try successors in **reverse alphabetical** order.")
    return _SUCCESSORS["alphabetical"]


def generated_sheet(recipe: Recipe, version: int) -> Sheet:
    graph = deal(recipe, version)
    problem = GraphProblem(graph)
    runs = [Run.of(recipe.search(problem, name)) for name in recipe.algorithms]
    scene = GraphScene(problem)
    points = fit([graph.positions[node] for node in graph.nodes], STAGE, MARGIN, 3)
    scene.diagram = draw_at(graph, points, STAGE, frozenset(graph.goals), "", priced=True)
    # Depth-first search alone may have an order of its own.
    shared = len({run.search.rules.successors == "reversed" for run in runs}) == 1
    exercises = [_exercise(run) for run in runs]
    for run, exercise in zip(runs, exercises, strict=True):
        exercise.rules.extend([] if shared else [_alphabetical(run.search)])
    task = sentences(_graph_task(scene), _alphabetical(runs[0].search) if shared else None)
    picture = _graph_picture(scene, any(run.search.informed for run in runs))
    picture = replace(picture, template="worksheets/graph.html")
    return Sheet(version, task, picture, [], recipe.steps, exercises)


def generated_pack(recipe: Recipe) -> Pack:
    versions = range(1, (recipe.versions or 1) + 1)
    return Pack([generated_sheet(recipe, n) for n in versions])


def _task_in_words(search: Algorithm) -> Message | None:
    """The moves and estimates of a problem, if a few sentences and its picture can give them."""
    problem = search.problem
    heuristic = str(problem.settings().get("heuristic"))
    estimate = msg("h is 0.") if heuristic == "zero" else _ESTIMATES.get((problem.kind, heuristic))
    if (search.informed and not estimate) or not problem.as_shipped:
        return None
    if isinstance(problem, Puzzle):
        task = msg(
            "Slide from **{start}** to **{goal}**, written row by row. "
            "The blank moves up, left, right, down, in that order. A move costs 1.",
            start=problem.label(problem.start),
            goal=problem.label(problem.goal),
        )
    elif (
        isinstance(problem, GridProblem) and max(problem.width, problem.height) <= MAX_READABLE_SIDE
    ):
        where = msg(
            "Search from **{start}** to **{goal}**. A cell is x,y, from 0,0 at the top left. "
            "The moves are up, left, right, down, in that order.",
            start=problem.name(problem.start),
            goal=problem.name(problem.goal),
        )
        diagonals = msg(
            "Then come up-left, up-right, down-left, down-right, "
            "which cost √2 times as much and cut no corner."
        )
        costs = msg("A move costs the number in the cell that it enters, or else 1.")
        task = sentences(where, diagonals if problem.directions == 8 else None, costs)
        if problem.terrain.max() > 1 and not scene_for(problem).poster().values["numbered"]:
            return None
    else:
        return None
    return sentences(task, estimate if search.informed else None)


def _listed_moves(run: Run) -> list[tuple[str, str]]:
    """The moves that the trace needs, hidden among others and sorted by name."""
    trace, search, problem = run.trace, run.search, run.problem
    needed = trace.taken[trace.expansions].tolist()
    listed: dict[tuple[bool, Any], tuple[Node, str, str]] = {}
    length = 0
    for rank, node in enumerate([*needed, *range(len(trace.states))]):
        state, backward = trace.states[node], bool(trace.backward[node])
        if (backward, state) not in listed and (rank < len(needed) or length < MAX_MOVE_TEXT):
            moves = _priced(search, (Backward(problem) if backward else problem).moves(state))
            listed[backward, state] = node, "←" * backward + problem.label(state), moves
            length += 20 + len(moves)
    uses = Counter(label for _, label, _ in listed.values())

    def told_apart(node: Node, label: str) -> str:
        """A square or a choice can be reached along several branches."""
        before = trace.path(node, 3)[:-1] if uses[label] > 1 else []
        return " ‹ ".join([label, *(problem.label(trace.states[n]) for n in reversed(before))])

    return sorted((told_apart(node, label), moves) for node, label, moves in listed.values())


def _priced(search: Algorithm, moves: Iterable[tuple[Any, int]]) -> str:
    problem, entries = search.problem, []
    for state, cost in moves:
        h = f", h={problem.show(problem.estimate(state))}" if search.informed else ""
        entries.append(
            f"{problem.label(state)}{'★' * problem.is_goal(state)} ({problem.show(cost)}{h})"
        )
    return "; ".join(entries) or "–"


def _readable(graph: Graph) -> bool:
    return len(graph.nodes) <= MAX_READABLE_NODES and can_label(graph)


def sheet_of(run: Run, rows: int) -> Sheet:
    """A sheet for any problem, from a run that was stopped after `rows` steps."""
    search, problem, scene = run.search, run.problem, scene_for(run.problem)
    order, moves = _SUCCESSORS[search.rules.successors], []
    if isinstance(scene, GraphScene) and _readable(scene.problem.graph):
        task, picture = _graph_task(scene), _graph_picture(scene, search.informed)
        lists = {n: [m for m, _ in problem.moves(n)] for n in sorted(scene.problem.graph.nodes)}
        if all(names == sorted(names) for names in lists.values()):
            order = _alphabetical(search)
        elif search.rules.successors != "alphabetical":
            moves = [(node, _joined(names)) for node, names in lists.items() if len(names) > 1]
    elif in_words := _task_in_words(search):
        task, picture = in_words, scene.poster()
    else:
        start = problem.label(problem.start)
        if search.informed:
            start += f" (h={problem.show(problem.estimate(problem.start))})"
        task = msg(
            "Search from **{start}**. A move's cost is in brackets, and ★ marks a goal.",
            start=start,
        )
        picture, moves = scene.poster(), _listed_moves(run)
        if isinstance(problem, River):
            task = sentences(river_task(problem), task)
            picture = replace(picture, values={**picture.values, "whole": True})
        if isinstance(problem, Knight):  # Its poster draws the first leaps, which are the answer.
            picture = replace(picture, values={**picture.values, "line": ""})
    end = counted(
        "Stop after {n} step, if not before.", "Stop after {n} steps, if not before.", rows
    )
    return Sheet(None, sentences(task, order, end), picture, moves, rows, [_exercise(run)])
