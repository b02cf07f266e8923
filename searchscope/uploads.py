"""Turns an uploaded file into the options of a link. It runs in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import quote_plus

from solver.errors import InputError
from solver.formats.drafts.costs import AmbiguousCost, shown
from solver.formats.files import NUMBER
from solver.formats.graph import Graph
from solver.formats.graph_file import read_graph, with_estimates
from solver.formats.graphs.estimates import ESTIMATE_SHEETS
from solver.formats.grids.grid_file import read_grid_file
from solver.formats.kinds import KINDS, kind_of
from solver.formats.node_link import to_document
from solver.formats.puzzles.board_file import read_board_file
from solver.formats.puzzles.sudoku_file import read_sudoku_file
from solver.formats.reading.source import Source, blaming
from solver.formats.reading.table import Layout, TableOptions
from solver.formats.store import Store
from solver.formats.typed import quote, write_typed
from solver.options import Choice
from solver.problem import Problem
from solver.problems.graph import GraphProblem
from solver.problems.graph.far_apart import far_apart, neighbourhood
from solver.problems.grid import GridProblem
from solver.problems.puzzle import Puzzle
from solver.problems.sudoku import Sudoku
from solver.text.messages import Message, counted, msg, sentences

MAX_LINK_LENGTH = 6000
"""Proxies and mail programs commonly refuse more than 8,000 bytes."""
MAX_OFFERED = 500
MAX_DRAWN_NODES, MAX_DRAWN_EDGES = 40, 100

READ_AS = Choice(
    "problem",
    msg("Read as"),
    msg("The kind of problem, if not what the file suggests."),
    choices=KINDS,
)
_OF_GRAPHS = "encoding sheet header from_column to_column cost_attribute directed start goal"
CHOICES = (
    READ_AS,
    *(option for option in GraphProblem.options if option.name in _OF_GRAPHS.split()),
    *(option for option in GridProblem.options if option.name in ("wall", "moves")),
    NUMBER,
)
"""What may be said about an upload."""


class Upload(NamedTuple):
    data: bytes
    name: str


@dataclass
class Import:
    """As much as was understood. After an error, that shows which choice would mend it."""

    kind: str = ""
    error: InputError | None = None
    summary: Message | None = None
    notes: Sequence[Message] = ()
    settings: dict[str, object] = field(default_factory=dict)
    """How the file was read, and where the search would start and end."""
    sheets: Sequence[str] = ()
    layout: Layout | None = None
    cost_choices: Mapping[str, Message | str] = field(default_factory=dict)
    nodes: Sequence[str] = ()
    count: int = 1
    """How many puzzles there are to choose from."""
    sample: Problem[Any] | None = None
    """The problem, or a part of it, to draw."""
    is_part: bool = False
    link: Mapping[str, str] | None = None
    """The options that open it, once it has been kept."""


def _fits_a_link(text: str) -> bool:
    return len(text) <= MAX_LINK_LENGTH and len(quote_plus(text)) <= MAX_LINK_LENGTH


def link_to_grid(rows: list[str], store: Store) -> dict[str, str]:
    text = "\n".join(rows)
    return {"text": text} if _fits_a_link(text) else {"stored": store.save("grid", {"rows": rows})}


def _link_to_graph(graph: Graph, store: Store) -> dict[str, str]:
    if len(graph.edges) < MAX_LINK_LENGTH and _fits_a_link(text := write_typed(graph)):
        return {"text": text}
    return {"stored": store.save("graph", to_document(graph))}


def _ends(graph: Graph, asked: Mapping[str, Any]) -> dict[str, str]:
    start = asked.get("start") or graph.start
    goal = asked.get("goal") or " ".join(map(quote, graph.goals))
    # Estimates are made for the goal at which they are 0.
    if not goal and len(zeros := [node for node, h in graph.estimates.items() if not h]) == 1:
        goal = quote(zeros[0]) if len(graph.estimates) > 1 and zeros[0] != start else ""
    if not (start and goal):
        known_goal = graph.find(goal.strip('"')) or next(iter(graph.goals), None)
        first, last = far_apart(graph, graph.find(start or ""), known_goal)
        start, goal = start or first, goal or quote(last)
    return {"start": start, "goal": goal}


class _Importer:
    def __init__(self, source: Source, asked: Mapping[str, Any], store: Store | None) -> None:
        self.source, self.asked, self.store = source, asked, store
        kind = asked.get("problem") or ("grid" if "wall" in asked else kind_of(source))
        self.found = Import(kind)
        if source.sheet:
            self.found.sheets, self.found.settings["sheet"] = source.sheet.names, source.sheet.name

    def given(self, *names: str) -> dict[str, str]:
        return {name: self.asked[name] for name in names if name in self.asked}

    def graph(self, estimates: Upload | None) -> None:
        found, asked = self.found, self.asked
        table = TableOptions(*map(asked.get, TableOptions._fields))
        reading = read_graph(self.source, asked.get("cost_attribute"), asked.get("directed"), table)
        graph, found.summary, found.notes = reading.graph, reading.summary, reading.notes
        found.cost_choices = {name: shown(name) for name in reading.cost_choices}
        found.nodes = graph.nodes[:MAX_OFFERED]
        found.settings |= {
            "cost_attribute": reading.cost_attribute,
            "assumed": reading.direction_assumed,
        }
        if estimates:
            with blaming("estimates_file"):
                file = Source.of(*estimates, asked.get("encoding"), None, ESTIMATE_SHEETS)
            graph, notes = with_estimates(graph, file)
            graph = replace(graph, goals=[]) if "goal" in asked else graph
            told = counted(
                "{n:,} node has an estimate.", "{n:,} nodes have estimates.", len(graph.estimates)
            )
            found.summary, found.notes = sentences(reading.summary, told), [*found.notes, *notes]
        found.settings |= (ends := _ends(graph, asked))
        problem = GraphProblem(graph, ends["start"], ends["goal"], "zero")
        if self.store:
            found.link = _link_to_graph(graph, self.store) | {
                n: str(problem.settings()[n]) for n in ends
            }
            found.link |= {"direction_assumed": "on"} if reading.direction_assumed else {}
            return
        part = neighbourhood(graph, problem.start, MAX_DRAWN_NODES, MAX_DRAWN_EDGES)
        found.sample, found.is_part = problem.within(part), part is not graph

    def grid(self) -> None:
        found = self.found
        reading = read_grid_file(self.source, self.asked.get("wall"), "goal" in self.asked)
        found.summary, found.notes = reading.summary, reading.notes
        found.settings |= (options := reading.options | self.given("start", "goal", "moves"))
        problem = GridProblem(reading.rows, **options)
        found.settings |= problem.settings()
        if self.store:
            found.link = link_to_grid(reading.rows, self.store) | options
        else:
            found.sample = problem

    def puzzle(self) -> None:
        found, is_sudoku = self.found, self.found.kind == "sudoku"
        read = read_sudoku_file if is_sudoku else read_board_file
        reading = read(self.source, self.asked.get("number"))
        found.summary, found.notes, found.count = reading.summary, reading.notes, reading.count
        options = reading.options | ({} if is_sudoku else self.given("goal"))
        found.settings |= {**options, "number": self.asked.get("number", 1)}
        with blaming("file", instead_of="start"):
            found.sample = (
                Sudoku(**options) if is_sudoku else Puzzle(options["start"], options.get("goal"))
            )
        if isinstance(found.sample, Puzzle):
            found.settings["goal"] = found.sample.as_typed(found.sample.goal)
        found.link = options if self.store else None


def understand(
    file: Upload, estimates: Upload | None, asked: Mapping[str, Any], store: Store | None
) -> Import:
    """With a store, the problem is also kept."""
    source = Source.of(*file, asked.get("encoding"), asked.get("sheet"))
    importer = _Importer(source, asked, store)
    found = importer.found
    try:
        if found.kind == "graph":
            importer.graph(estimates)
        elif estimates:
            raise InputError("estimates_file", msg("Only a graph takes a file of estimates."))
        elif found.kind == "grid":
            importer.grid()
        else:
            importer.puzzle()
    except InputError as error:
        found.error = error
        if isinstance(error, AmbiguousCost):
            found.cost_choices = {name: shown(name) for name in error.choices}
    found.layout = source.layout
    return found
