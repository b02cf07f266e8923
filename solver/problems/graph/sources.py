"""The graph that a problem's options name: an example, text, a file or a stored upload."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.formats import files
from solver.formats.graph import Graph
from solver.formats.graph_file import Reading, read_graph, with_estimates
from solver.formats.graphs.estimates import ESTIMATE_SHEETS
from solver.formats.kinds import format_of, refuse_unless_a_graph
from solver.formats.reading import Source, TableOptions, blaming
from solver.formats.reading.unreadable import refuse_other_text
from solver.formats.store import current_store
from solver.formats.typed import is_typed, read_typed
from solver.options import Switch, Text
from solver.problems.graph.indexed import Origin, stored_graph
from solver.text.messages import Message, msg

COST_ATTRIBUTE = Text(
    "cost_attribute",
    msg("Cost"),
    msg("The attribute or column of a file that holds the cost, or none for 1 each."),
    longest=200,
)
DIRECTION_ASSUMED = Switch(
    "direction_assumed",
    msg("Direction assumed"),
    msg("The edges came from a file with no direction, so say if two-way edges would do better."),
    False,
)


class GraphSource(NamedTuple):
    graph: Graph
    summary: Message | None = None
    """What was understood, if it came in a file's format."""
    notes: Sequence[Message] = ()
    direction_assumed: bool = False


@cache
def example_text(name: str) -> str:
    return (
        resources.files(__package__).joinpath("examples", f"{name}.txt").read_text(encoding="utf-8")
    )


def source_text(values: Mapping[str, Any]) -> str:
    """The typed text that the options give or name. A graph in any other form has none."""
    if values.keys() & {"file", "stored"}:
        return ""
    text: str = values.get("text") or example_text(values.get("example", "romania"))
    return "" if _pasted(text) else text


def _pasted(text: str) -> Source | None:
    """The text as a file, if it is plainly in another format than the typed one."""
    source = Source(text)
    name = format_of(source)
    # A single line, or rows among typed statements, is more likely a typo than a table.
    is_slip = name == "table" and (len(source.lines) < 2 or re.search("->|--(?!-)|<-|=|→", text))
    return None if name == "typed" or is_slip or is_typed(text) else source


def _read_pasted(source: Source, directed: bool | None) -> Reading:
    with blaming("text"):
        refuse_other_text(source.text, "")
        if format_of(source) == "dot":  # Parsing DOT runs native code, so only a worker may do it.
            raise InputError("text", msg("This is DOT. Open it as a file."))
        refuse_unless_a_graph(source)
        try:
            return read_graph(source, directed=directed)
        except InputError as error:
            if error.option in ("file", "directed"):
                raise
            why = msg("{why} To make that choice, open the text as a file.", why=error.message)
            raise InputError("text", why) from None


def _read_file(values: Mapping[str, Any]) -> Reading:
    source = Source.named_by(values)
    table = TableOptions(*(values.get(option.name) for option in files.FOR_TABLES))
    if table == TableOptions():
        refuse_unless_a_graph(source)
    return read_graph(source, values.get("cost_attribute"), values.get("directed"), table)


def _read_edges(values: Mapping[str, Any]) -> GraphSource:
    if "example" in values and "text" in values:
        raise InputError("example", msg("Give an example or a graph of your own, not both."))
    given, directed = files.source_given(values), values.get("directed")
    files.refuse_without_a_file(values, COST_ATTRIBUTE, files.SHEET, *files.FOR_TABLES)
    if files.ESTIMATES_FILE.name not in values:
        files.refuse_without_a_file(values, files.ENCODING)
    if given == "file":
        reading = _read_file(values)
    elif given == "text" and (pasted := _pasted(values["text"])):
        reading = _read_pasted(pasted, directed)
    else:
        if given == "stored":
            graph: Graph = stored_graph(Origin(current_store(), values["stored"], directed))
        else:
            graph = read_typed(source_text(values)).with_direction(directed)
        assumed = values.get(DIRECTION_ASSUMED.name, False) and directed is None
        return GraphSource(graph, direction_assumed=assumed and graph.directed is True)
    return GraphSource(reading.graph, reading.summary, reading.notes, reading.direction_assumed)


def read_graph_source(values: Mapping[str, Any]) -> GraphSource:
    read = _read_edges(values)
    if not (path := values.get(files.ESTIMATES_FILE.name)):
        return read
    with blaming(files.ESTIMATES_FILE.name):
        file = Source.of(files.read_file(path), path, values.get("encoding"), None, ESTIMATE_SHEETS)
    graph, notes = with_estimates(read.graph, file)
    if "goal" in values:  # The estimates are for that goal, whatever the graph's own may be.
        graph = replace(graph, goals=[])
    return read._replace(graph=graph, notes=[*read.notes, *notes])
