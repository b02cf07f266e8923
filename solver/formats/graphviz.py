"""The Graphviz library, which parses DOT and lays graphs out. A browser has a build of its own."""

import ctypes
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from solver.formats.drafts import check_size

Attributes = dict[str, str]
"""Those that are not blank."""


class DotGraph(NamedTuple):
    directed: bool
    strict: bool
    crs: str | None
    nodes: dict[str, Attributes]
    edges: list[tuple[str, str, Attributes]]
    """Each edge's tail, head and attributes, in the order of the file."""


class DotError(Exception):
    """Holds what Graphviz said against the text."""


class Graphviz(Protocol):
    def parse(self, dot: str) -> DotGraph: ...

    def positions(self, dot: str, engine: str) -> list[str]:
        """Each node's `pos` after layout, in the order of the text."""


class _Native:
    def __init__(self) -> None:
        import pygraphviz  # It is slow to import, and often not needed.

        self._pygraphviz = pygraphviz

    def positions(self, dot: str, engine: str) -> list[str]:
        graph = self._pygraphviz.AGraph(string=dot)
        graph.layout(engine)
        return [node.attr["pos"] for node in graph.nodes()]

    def _read(self, dot: str) -> Any:
        # Graphviz reports errors only on standard error, and may still return a partial graph.
        with tempfile.TemporaryFile() as captured:
            real_stderr = os.dup(2)
            os.dup2(captured.fileno(), 2)
            try:
                graph = self._pygraphviz.AGraph(string=dot)
            except self._pygraphviz.DotError:
                graph = None
            finally:
                os.dup2(real_stderr, 2)
                os.close(real_stderr)
            captured.seek(0)
            stderr = captured.read(2000).decode(errors="replace")
        if graph is None or re.search(r"(?m)^(Error|Warning):", stderr):
            raise DotError(stderr)
        return graph

    def parse(self, dot: str) -> DotGraph:
        # pygraphviz's Node and Edge objects are many times slower than these low-level calls.
        graph, gv = self._read(dot), self._pygraphviz.graphviz

        def walk(first: Any, following: Any, *of: Any) -> Iterator[Any]:
            with suppress(StopIteration):
                item = first(graph.handle, *of)
                while item is not None:
                    yield item
                    item = following(graph.handle, item)

        def declared(kind: int) -> list[tuple[str, Any]]:
            def after(handle: Any, symbol: Any = None) -> Any:
                return gv.agnxtattr(handle, kind, symbol)

            return [(gv.agattrname(symbol).decode(), symbol) for symbol in walk(after, after)]

        def name_of(node: Any) -> str:
            return (gv.agnameof(node) or b"").decode()  # An empty name comes as None.

        def attributes(item: Any, symbols: list[tuple[str, Any]]) -> Attributes:
            return {name: text.decode() for name, key in symbols if (text := gv.agxget(item, key))}

        check_size(graph.number_of_nodes(), gv.agnedges(graph.handle))
        of_nodes, of_edges, nodes, edges = declared(gv.AGNODE), declared(gv.AGEDGE), {}, {}
        for node in walk(gv.agfstnode, gv.agnxtnode):
            tail = name_of(node)
            nodes[tail] = attributes(node, of_nodes)
            for edge in walk(gv.agfstout, gv.agnxtout, node):
                # Read cgraph's AGSEQ, the edge's place in the file. pygraphviz does not expose it.
                written = ctypes.c_uint32.from_address(int(edge)).value >> 4
                edges[written] = tail, name_of(gv.aghead(edge)), attributes(edge, of_edges)
        crs, in_order = graph.graph_attr.get("crs"), [edges[written] for written in sorted(edges)]
        return DotGraph(graph.is_directed(), graph.is_strict(), crs, nodes, in_order)


substitute: Graphviz | None = None
"""Set by a program that has Graphviz in another form than pygraphviz."""


def library() -> Graphviz | None:
    try:
        return substitute or _Native()
    except ImportError:  # pygraphviz has no wheel for Alpine, or for Windows on ARM.
        return None
