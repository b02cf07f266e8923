"""A graph as JSON or Python data: which part holds its edges, and what the other parts add."""

import re
from typing import Any

from solver.formats.drafts.direction import two_way_by
from solver.formats.drafts.draft import ONLY_NODES, Draft, with_text_keys
from solver.formats.edge_tables.matrix import read_matrix
from solver.formats.graph import Graph, loosely
from solver.formats.graphs.neighbours import (
    NO_GRAPH,
    OF_EDGES,
    drop_absent_links,
    is_estimates,
    is_pair,
    lists_neighbours_by_index,
    read_dictionary,
    read_list,
)
from solver.formats.node_link import is_node_link, read_node_link
from solver.formats.reading.account import Account, fault, some_of
from solver.formats.reading.literals import Parts, read_literals
from solver.formats.reading.source import Source
from solver.formats.reading.table import Row
from solver.text.messages import msg

_OF_ESTIMATES = re.compile(r"h|h_.*|.*_h|.*(heur|estimat|sld|straight).*")
_OF_POSITIONS = re.compile(r"(.*_)?(pos|positions?|locations?|coord.*|xy)")
_OF_NODES = re.compile(r"nodes|vertices|names|labels|cities")
_OF_ENDS = {
    "start": r"(start|initial)(_?(node|state|city))?",
    "goal": r"goal(_?(node|state|city))?s?",
}


def _holds_edges(name: str, value: object) -> bool:
    if not value or _OF_POSITIONS.fullmatch(name) or _OF_ESTIMATES.fullmatch(name):
        return False
    if isinstance(value, list):
        return all(isinstance(each, dict | list | tuple) for each in value)
    if not isinstance(value, dict):
        return False
    if is_estimates(value):
        return all(map(is_pair, value))
    return all(isinstance(each, dict | list | tuple | None) for each in value.values())


def _as_matrix(rows: Any, names: Any, account: Account) -> Draft | None:
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        return None
    if any(len(row) != len(rows) for row in rows):
        return None
    table = [[str(cell) for cell in row] for row in rows]
    if isinstance(names, list) and len(names) == len(rows):
        first = [[str(name) for name in names]]
    else:
        first = [[str(number) for number in range(len(rows))]]  # As the program would index them.
    if not read_matrix([Row(0, cells) for cells in table], Account(), header=False):
        return None
    return read_matrix([Row(0, cells) for cells in first + table], account, header=True)


def _describe_nodes(draft: Draft, attribute: str, values: dict[Any, Any]) -> None:
    find = Graph(list(draft.nodes), []).find
    found = {key: find(str(key)) for key in values}
    for key, node in found.items():
        if node is not None:
            draft.nodes[node] = {**draft.nodes[node], attribute: values[key]}
    note = msg("No edge has these nodes, so what is given for them is not used: {names}.")
    draft.account.note_unused(note, (key for key, node in found.items() if node is None))


def _use_the_other_parts(parts: Parts, draft: Draft) -> None:
    """Estimates, positions, the start and the goal. Any other part is reported."""
    unused, ends, has_estimates = [], dict(draft.attributes), False
    for name, value in parts.items():
        word = loosely(name)
        if is_estimates(value) and _OF_ESTIMATES.fullmatch(word) and not has_estimates:
            _describe_nodes(draft, "h", value)
            has_estimates = True
        elif isinstance(value, dict) and _OF_POSITIONS.fullmatch(word):
            _describe_nodes(draft, "pos", value)
        elif role := next((r for r, words in _OF_ENDS.items() if re.fullmatch(words, word)), None):
            ends[role] = value
        elif word == "directed" and (two_way := two_way_by(word, str(value))) is not None:
            draft.state_direction(two_way)
        elif (
            _OF_NODES.fullmatch(word)
            and isinstance(value, list)
            and all(isinstance(n, str | int) for n in value)
        ):
            draft.nodes = {str(node): {} for node in value} | draft.nodes
        elif value:
            unused.append(name)
    draft.attributes = ends
    draft.account.note_unused(msg("These parts of the file are not used: {names}."), unused)


def _is_wrapper(value: object) -> bool:
    """Whether a dictionary's keys name the parts of a problem, and not its nodes."""
    return isinstance(value, dict) and any(
        isinstance(each, dict | list) and OF_EDGES.fullmatch(loosely(str(key)))
        for key, each in value.items()
    )


def estimates_among(parts: Parts, account: Account) -> dict[Any, Any]:
    """The dictionary of numbers in a file of estimates."""
    if isinstance(whole := parts.get(""), dict) and not is_estimates(whole):
        parts = with_text_keys(whole)
    found = [name for name, value in parts.items() if is_estimates(value)]
    found = [name for name in found if _OF_ESTIMATES.fullmatch(loosely(name))] or found
    if len(found) != 1:
        raise fault(msg('Expected one dictionary of estimates, as in {{"S": 5, "G": 0}}.'))
    others = (name for name in parts if name != found[0])
    account.note_unused(msg("These parts of the file are not used: {names}."), others)
    return dict(parts[found[0]])


def read_dictionaries(source: Source) -> Draft:
    parts = read_literals(source)
    while name := [name for name, value in parts.items() if _is_wrapper(value)][:1]:
        inner = with_text_keys(parts.pop(name[0]))
        if is_node_link(inner):
            return read_node_link(parts | inner, source.account)
        parts |= inner
    graphs = [name for name, value in parts.items() if _holds_edges(loosely(name), value)]
    graphs = [name for name in graphs if not _OF_NODES.fullmatch(loosely(name))] or graphs
    if not graphs:
        only_estimates = any(map(is_estimates, parts.values()))
        raise fault(ONLY_NODES if only_estimates else NO_GRAPH)
    if len(graphs) > 1:
        why = msg("The file has more than one graph: {names}. Keep one.", names=some_of(graphs))
        raise fault(why)
    graph = parts.pop(graphs[0])
    names = next((value for key, value in parts.items() if _OF_NODES.fullmatch(loosely(key))), None)
    if not (draft := _as_matrix(graph, names, source.account)):
        draft = Draft(msg("Dictionary of neighbours"), source.account)
        if isinstance(graph, list) and lists_neighbours_by_index(graph):
            graph = dict(enumerate(graph))
            draft.account.note(msg("Each list holds the neighbours of a node, numbered from 0."))
        (read_dictionary if isinstance(graph, dict) else read_list)(graph, draft)
    draft.add_ends()
    drop_absent_links(draft)
    _use_the_other_parts(parts, draft)
    return draft
