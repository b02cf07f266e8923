"""Reads a graph from JSON or Python data: finds the part with the edges, then uses the rest."""

import re
from typing import Any

from solver.formats.drafts import ONLY_NODES, Draft, with_text_keys
from solver.formats.drafts.direction import two_way_by
from solver.formats.edge_tables.matrix import read_matrix
from solver.formats.graph import Graph, loosely
from solver.formats.graphs import neighbours
from solver.formats.graphs.neighbours import EDGES_KEY, NO_GRAPH, is_estimates, is_pair
from solver.formats.node_link import is_node_link, read_node_link
from solver.formats.reading import Account, Row, Source, fault, some_of
from solver.formats.reading.literals import Parts, read_literals
from solver.text.messages import msg

_ESTIMATES_KEY = re.compile(r"h|h_.*|.*_h|.*(heur|estimat|sld|straight).*")
_POSITIONS_KEY = re.compile(r"(.*_)?(pos|positions?|locations?|coord.*|xy)")
_NODES_KEY = re.compile(r"nodes|vertices|names|labels|cities")
_END_KEYS = {
    "start": r"(start|initial)(_?(node|state|city))?",
    "goal": r"goal(_?(node|state|city))?s?",
}


def _holds_edges(name: str, value: object) -> bool:
    if not value or _POSITIONS_KEY.fullmatch(name) or _ESTIMATES_KEY.fullmatch(name):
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
    if not (isinstance(names, list) and len(names) == len(rows)):
        names = range(len(rows))  # Number the nodes from 0, as the program would index them.
    head = [str(name) for name in names]
    if not read_matrix([Row(0, cells) for cells in table], Account(), header=False):
        return None
    return read_matrix([Row(0, cells) for cells in [head, *table]], account, header=True)


def _describe_nodes(draft: Draft, attribute: str, values: dict[Any, Any]) -> None:
    find = Graph(list(draft.nodes), []).find
    found = {key: find(str(key)) for key in values}
    for key, node in found.items():
        if node is not None:
            draft.update_node(node, {attribute: values[key]})
    note = msg("No edge has these nodes, so what is given for them is not used: {names}.")
    draft.account.note_unused(note, (key for key, node in found.items() if node is None))


def _is_list_of_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str | int) for each in value)


def _use_the_other_parts(parts: Parts, draft: Draft) -> None:
    """Read estimates, positions, the start and the goal. Report any other part as unused."""
    unused, ends, has_estimates = [], dict(draft.attributes), False
    for name, value in parts.items():
        word = loosely(name)
        if is_estimates(value) and _ESTIMATES_KEY.fullmatch(word) and not has_estimates:
            _describe_nodes(draft, "h", value)
            has_estimates = True
        elif isinstance(value, dict) and _POSITIONS_KEY.fullmatch(word):
            _describe_nodes(draft, "pos", value)
        elif role := next((r for r, words in _END_KEYS.items() if re.fullmatch(words, word)), None):
            ends[role] = value
        elif word == "directed" and (two_way := two_way_by(word, str(value))) is not None:
            draft.state_direction(two_way)
        elif _NODES_KEY.fullmatch(word) and _is_list_of_names(value):
            draft.nodes = {str(node): {} for node in value} | draft.nodes
        elif value:
            unused.append(name)
    draft.attributes = ends
    draft.account.note_unused(msg("These parts of the file are not used: {names}."), unused)


def _is_wrapper(value: object) -> bool:
    """Whether a dictionary's keys name the parts of a problem, and not its nodes."""
    return isinstance(value, dict) and any(
        isinstance(each, dict | list) and EDGES_KEY.fullmatch(loosely(str(key)))
        for key, each in value.items()
    )


def estimates_among(parts: Parts, account: Account) -> dict[Any, Any]:
    """The dictionary of numbers in a file of estimates."""
    if isinstance(whole := parts.get(""), dict) and not is_estimates(whole):
        parts = with_text_keys(whole)
    found = [name for name, value in parts.items() if is_estimates(value)]
    found = [name for name in found if _ESTIMATES_KEY.fullmatch(loosely(name))] or found
    if len(found) != 1:
        raise fault(msg('Expected one dictionary of estimates, as in {{"S": 5, "G": 0}}.'))
    others = (name for name in parts if name != found[0])
    account.note_unused(msg("These parts of the file are not used: {names}."), others)
    return dict(parts[found[0]])


def read_dictionaries(source: Source) -> Draft:
    parts = read_literals(source)
    while wrappers := [name for name, value in parts.items() if _is_wrapper(value)]:
        inner = with_text_keys(parts.pop(wrappers[0]))
        if is_node_link(inner):
            return read_node_link(parts | inner, source.account)
        parts |= inner
    graphs = [name for name, value in parts.items() if _holds_edges(loosely(name), value)]
    graphs = [name for name in graphs if not _NODES_KEY.fullmatch(loosely(name))] or graphs
    if not graphs:
        only_estimates = any(map(is_estimates, parts.values()))
        raise fault(ONLY_NODES if only_estimates else NO_GRAPH)
    if len(graphs) > 1:
        why = msg("The file has more than one graph: {names}. Keep one.", names=some_of(graphs))
        raise fault(why)
    graph = parts.pop(graphs[0])
    names = next((parts[key] for key in parts if _NODES_KEY.fullmatch(loosely(key))), None)
    if not (draft := _as_matrix(graph, names, source.account)):
        draft = Draft(msg("Dictionary of neighbours"), source.account)
        if isinstance(graph, list) and neighbours.lists_neighbours_by_index(graph):
            graph = dict(enumerate(graph))
            draft.account.note(msg("Each list holds the neighbours of a node, numbered from 0."))
        read = neighbours.read_dictionary if isinstance(graph, dict) else neighbours.read_list
        read(graph, draft)
    draft.add_ends()
    neighbours.drop_absent_links(draft)
    _use_the_other_parts(parts, draft)
    return draft
