"""Reads a graph file in any supported format, and reports how it was interpreted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from solver.errors import InputError
from solver.formats.dot import read_dot
from solver.formats.drafts import NONE, AmbiguousCost, Costs, Draft, check_size, shown
from solver.formats.drafts.assembly import assemble
from solver.formats.drafts.direction import apply_direction
from solver.formats.edge_tables.graph_table import read_graph_table
from solver.formats.files import ESTIMATES_FILE, FROM_COLUMN, HEADER, TO_COLUMN
from solver.formats.graph import Graph
from solver.formats.graphs import mermaid
from solver.formats.graphs.aispace import read_aispace
from solver.formats.graphs.dictionaries import read_dictionaries
from solver.formats.graphs.dimacs import read_dimacs
from solver.formats.graphs.estimates import read_estimates_file
from solver.formats.graphs.gml import read_gml
from solver.formats.graphs.graphml import read_graphml
from solver.formats.graphs.networkx_edges import read_networkx_edges
from solver.formats.kinds import format_of, refuse_unless_a_graph
from solver.formats.reading.account import Accounted, fault
from solver.formats.reading.safe_xml import parse_xml
from solver.formats.reading.source import Source, refusing_deep_nesting
from solver.formats.reading.table import Layout, TableOptions
from solver.formats.typed import read_typed
from solver.text.messages import Message, counted, excerpt, msg, sentences

__all__ = ["AmbiguousCost", "Reading", "read_graph_file"]


@dataclass
class Reading(Accounted):
    graph: Graph
    format: Message
    directed: bool | None
    """None means that some edges are one-way and some are not."""
    cost_attribute: str
    """The attribute that was used as the cost, or `none` if every edge costs 1."""
    cost_choices: list[str]
    direction_assumed: bool = False
    """Whether the edges are one-way only because neither the file nor the caller said."""

    @property
    def summary(self) -> Message:
        n = len(self.graph.edges)
        edges = {
            True: counted("{n:,} one-way edge", "{n:,} one-way edges", n),
            False: counted("{n:,} two-way edge", "{n:,} two-way edges", n),
            None: msg("{n:,} edges, some one-way and some two-way", n=n),
        }
        if self.cost_attribute == NONE:
            summary = msg("{format}: {nodes} and {edges}. Each edge costs 1.")
        else:
            summary = msg("{format}: {nodes} and {edges}. The cost is “{attribute}”.")
        return summary.using(
            format=self.format,
            nodes=counted("{n:,} node", "{n:,} nodes", len(self.graph.nodes)),
            edges=edges[self.directed],
            attribute=shown(self.cost_attribute),
        )


def _read_xml(source: Source) -> Draft:
    root = parse_xml(source.text)
    source.account.use_all()
    if root.tag == "graphml":
        return read_graphml(root, source.account)
    if root.tag == "search" or root.find(".//startindex") is not None:
        return read_aispace(root, source.account)
    why = msg("This XML holds <{tag}>, which is neither GraphML nor an AIspace search graph.")
    raise fault(why.using(tag=excerpt(root.tag)))


_READERS: dict[str, Callable[[Source], Draft]] = {
    "xml": _read_xml,
    "dot": read_dot,
    "gml": read_gml,
    "dimacs": read_dimacs,
    "mermaid": mermaid.read_mermaid,
    "networkx": read_networkx_edges,
    "literals": read_dictionaries,
}


def _read_typed(source: Source, cost_attribute: str | None, directed: bool | None) -> Reading:
    check_size(edges=source.text.count("->") + source.text.count("--"))
    graph, choices = read_typed(source.text, "file"), ["cost", NONE]
    check_size(len(graph.nodes), len(graph.edges))
    source.account.use_all()
    if (chosen := (cost_attribute or "cost").lower()) not in choices:
        raise AmbiguousCost(msg("The cost in a typed graph is “cost” or “none”."), choices)
    if chosen == NONE:
        graph.edges = [edge._replace(cost=Decimal(1)) for edge in graph.edges]
    graph, name = graph.with_direction(directed), msg("Typed graph")
    return Reading(graph, name, graph.directed, chosen, choices, account=source.account)


@refusing_deep_nesting()
def _read_draft(source: Source, name: str, table: TableOptions) -> Draft:
    try:
        return read_graph_table(source, table) if name == "table" else _READERS[name](source)
    except InputError as error:
        if not (source.sheet and source.sheet.note):
            raise
        # The edges may be on another sheet.
        raise InputError(error.option, sentences(error.message, source.sheet.note)) from None


def read_graph(
    source: Source,
    cost_attribute: str | None = None,
    directed: bool | None = None,
    table: TableOptions = TableOptions(),  # noqa: B008 (a tuple cannot be changed)
) -> Reading:
    name = format_of(source)
    for option, value in zip((HEADER, FROM_COLUMN, TO_COLUMN), table, strict=True):
        if value is not None and name != "table":
            why = msg("{option} applies only to a table.", option=option.named)
            raise InputError(option.name, why)
    if name == "typed":
        return _read_typed(source, cost_attribute, directed)
    draft = _read_draft(source, name, table)
    layout = source.layout or Layout(0)
    layout.direction = apply_direction(draft, directed)
    costs = Costs(draft)
    chosen = layout.cost = costs.choose(layout.attribute_named(cost_attribute))
    costs.note_unused(chosen)
    words = (n for n in layout.attributes if n not in (*costs.choices, chosen, layout.direction))
    source.account.note_unused(msg("These columns are not used: {names}."), map(shown, words))
    graph = assemble(draft, costs.read(chosen)).with_direction(directed)
    assumed = directed is None and not draft.states_direction and graph.directed is True
    return Reading(
        graph, draft.format, graph.directed, chosen, costs.choices, assumed, account=source.account
    )


def with_estimates(graph: Graph, source: Source) -> tuple[Graph, list[Message]]:
    """The graph with the estimates of a second file in place of its own, and notes on that file."""
    where = msg("In the file of estimates: {note}")
    try:
        estimates = read_estimates_file(source, graph)
    except InputError as error:
        raise InputError(ESTIMATES_FILE.name, where.using(note=error.message)) from None
    notes = [where.using(note=note) for note in estimates.notes]
    return replace(graph, estimates=estimates.values), notes


def read_graph_file(
    data: bytes,
    name: str,
    encoding: str | None = None,
    cost_attribute: str | None = None,
    directed: bool | None = None,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    from_column: str | int | None = None,
    to_column: str | int | None = None,
) -> Reading:
    """Read a graph. The format is detected from the content, or else from `name`'s extension."""
    source = Source.of(data, name, encoding, sheet)
    columns = (None if column is None else str(column) for column in (from_column, to_column))
    table = TableOptions(header, *columns)
    if table == TableOptions():
        refuse_unless_a_graph(source)
    return read_graph(source, cost_attribute, directed, table)
