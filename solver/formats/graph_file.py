"""Reads a graph file of any known format, and tells what was understood."""

from dataclasses import dataclass

from solver.formats.assembly import assemble
from solver.formats.costs import NONE, AmbiguousCost, Costs
from solver.formats.dot import read_dot
from solver.formats.draft import Draft, fault
from solver.formats.node_link import read_json
from solver.graph import Graph
from solver.messages import Message, counted, msg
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


def _draft(text: str, name: str) -> Draft:
    return read_json(text) if text.startswith("{") else read_dot(text)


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
    draft = _draft(decode(data, encoding), name)
    costs = Costs(draft)
    chosen = costs.choose(cost_attribute)
    graph = assemble(draft, costs.read(chosen)).with_direction(directed)
    return Reading(graph, draft.format, graph.directed, chosen, costs.choices, draft.notes)
