"""Reads a graph file of any known format, and tells what was understood."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from solver.errors import InputError
from solver.formats.aispace import read_aispace
from solver.formats.assembly import assemble
from solver.formats.costs import NONE, AmbiguousCost, Costs
from solver.formats.dimacs import read_dimacs
from solver.formats.dot import read_dot
from solver.formats.draft import Draft, check_size, fault
from solver.formats.edge_list import find_header, read_edge_list
from solver.formats.gml import read_gml
from solver.formats.graphml import read_graphml
from solver.formats.matrix import read_matrix
from solver.formats.networkx_edges import has_dictionaries, read_networkx_edges
from solver.formats.node_link import read_json
from solver.formats.safe_xml import parse_xml
from solver.formats.table import delimiter_of, read_rows
from solver.formats.typed import read_typed
from solver.graph import Graph
from solver.messages import Message, counted, excerpt, msg
from solver.sources import MOST_BYTES, TOO_LARGE, decode

__all__ = ["AmbiguousCost", "Reading", "read_graph_file"]


@dataclass(frozen=True)
class Reading:
    graph: Graph
    format: Message
    directed: bool | None
    """None means that some edges are one-way and some are not."""
    cost_attribute: str
    """The one used, or `none` for a cost of 1 each."""
    cost_choices: list[str]
    notes: list[Message]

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
            attribute=self.cost_attribute,
        )


def _read_xml(text: str) -> Draft:
    root = parse_xml(text)
    if root.tag == "graphml":
        return read_graphml(root)
    if root.tag == "search" or root.find(".//startindex") is not None:
        return read_aispace(root)
    why = msg("This XML holds <{tag}>, which is neither GraphML nor an AIspace search graph.")
    raise fault(why.using(tag=excerpt(root.tag)))


def _read_table(text: str) -> Draft:
    rows = read_rows(text, delimiter := delimiter_of(text))
    draft = (find_header(rows) is None and read_matrix(rows)) or read_edge_list(rows)
    draft.decimal_comma_likely = delimiter == ";"
    return draft


def _reader(text: str, name: str) -> Callable[[str], Draft] | None:
    """The reader for the text's format. None stands for the typed format."""
    opening = re.sub(
        r"(?ms)^[ \t]*+(#|//)[^\n]*|/\*.*?(\*/|\Z)", "", text[:20_000].strip()
    ).lstrip()
    for signature, reader in (
        (r"<[?!a-z]", _read_xml),
        (r"\{|\[\s*[\[{]", read_json),
        (r'(strict\s+)?(di)?graph\s*+("[^"]*"|[\w.]+)?\s*\{', read_dot),
        (r'(\w++\s++(?>"[^"]*"|\S+)\s++){0,9}?graph\s*\[', read_gml),
        (r"(c.*+\s++)*+p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d", read_dimacs),
    ):
        if re.match(signature, opening, re.IGNORECASE):
            return reader
    if has_dictionaries(opening):
        return read_networkx_edges
    suffix = name.rpartition(".")[2].lower()
    if suffix in ("tgf", "adjlist") or re.match(r"(?i)%%MatrixMarket|\*Vertices", opening):
        # These look enough like edge lists to be misread.
        raise fault(msg("This format cannot be read. Save the graph as GraphML, GML or DOT."))
    if by_name := {
        "dot": read_dot,
        "gv": read_dot,
        "gml": read_gml,
        "gr": read_dimacs,
        "edgelist": _read_table,
        "csv": _read_table,
        "tsv": _read_table,
    }.get(suffix):
        return by_name
    lines = [line for line in opening.split("\n") if line.strip()][:50]
    typed = sum(bool(re.search(r"[-－][->＞－]|<-|[→—=＝：:]| – ", line)) for line in lines)
    return None if 2 * typed >= len(lines) else _read_table


def _read_typed(text: str, cost_attribute: str | None, directed: bool | None) -> Reading:
    check_size(edges=text.count("->") + text.count("--"))
    graph, choices = read_typed(text, "file"), ["cost", NONE]
    check_size(len(graph.nodes), len(graph.edges))
    if (chosen := (cost_attribute or "cost").lower()) not in choices:
        raise AmbiguousCost(msg("The cost in a typed graph is “cost” or “none”."), choices)
    if chosen == NONE:
        graph.edges = [edge._replace(cost=Decimal(1)) for edge in graph.edges]
    graph = graph.with_direction(directed)
    return Reading(graph, msg("Typed graph"), graph.directed, chosen, choices, [])


def read_graph_file(
    data: bytes,
    name: str,
    encoding: str | None = None,
    cost_attribute: str | None = None,
    directed: bool | None = None,
) -> Reading:
    """The format is told from the content, and failing that from the end of `name`."""
    if len(data) > MOST_BYTES:
        raise fault(TOO_LARGE)
    if data.startswith((b"PK\3\4", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
        raise fault(msg("This is a workbook or an archive. Save it as CSV, or unpack it."))
    text = decode(data, encoding)
    if "\0" in text:
        why = msg("The file is not plain text. If it is UTF-16, choose that encoding.")
        raise InputError("encoding", why)
    if (reader := _reader(text, name)) is None:
        return _read_typed(text, cost_attribute, directed)
    try:
        draft = reader(text)
    except RecursionError:
        raise fault(msg("The file's brackets are nested too deeply.")) from None
    costs = Costs(draft)
    chosen = costs.choose(cost_attribute)
    costs.note_unused(chosen)
    graph = assemble(draft, costs.read(chosen)).with_direction(directed)
    return Reading(graph, draft.format, graph.directed, chosen, costs.choices, draft.notes)
