"""A graph as JSON or Python data: a dictionary of neighbours, or a list of edges."""

import re
from collections.abc import Iterator
from typing import Any

from solver.formats.account import Account, fault, some_of
from solver.formats.direction import two_way_by
from solver.formats.draft import ONLY_NODES, Draft, Link, check_size
from solver.formats.literals import Parts, TwoWay, read_literals
from solver.formats.matrix import read_matrix
from solver.formats.node_link import is_node_link, read_node_link
from solver.formats.source import Source
from solver.formats.table import Row
from solver.graph import Graph, loosely
from solver.messages import excerpt, msg

_OF_EDGES = re.compile(
    r"graph|edges|links|arcs|roads|adjacen(t|cy)([ _]?(list|matrix))?|adj|matrix|elements"
    r"|neighbou?rs|successors|children|connections"
)
_OF_ESTIMATES = re.compile(r"h|h_.*|.*_h|.*(heur|estimat|sld|straight).*")
_OF_POSITIONS = re.compile(r"(.*_)?(pos|positions?|locations?|coord.*|xy)")
_OF_NODES = re.compile(r"nodes|vertices|names|labels|cities")
_OF_ENDS = {
    "start": r"(start|initial)(_?(node|state|city))?",
    "goal": r"goal(_?(node|state|city))?s?",
}
_SOURCE_KEYS, _TARGET_KEYS = ("source", "from", "src"), ("target", "to", "dst", "dest")
_NAME_KEYS = (*_TARGET_KEYS, "node", "neighbor", "neighbour", "name", "city", "id")

_NO_EDGE = {"inf", "None", "False"}
_NO_GRAPH = msg(
    'No graph was found. Write each node with its neighbours, as in {{"S": {{"A": 4}}, "A": {{}}}}.'
)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_estimates(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(_is_number, value.values()))


def _is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def _holds_edges(name: str, value: object) -> bool:
    if not value or _OF_POSITIONS.fullmatch(name) or _OF_ESTIMATES.fullmatch(name):
        return False
    if isinstance(value, list):
        return all(isinstance(each, dict | list | tuple) for each in value)
    if not isinstance(value, dict):
        return False
    if _is_estimates(value):
        return all(map(_is_pair, value))
    return all(isinstance(each, dict | list | tuple | None) for each in value.values())


def _take(record: dict[Any, Any], keys: tuple[str, ...]) -> tuple[Any, dict[str, Any]]:
    """The value of the first of some keys, or None, and the rest of the record."""
    rest = {str(key): value for key, value in record.items()}
    by_word = {loosely(key): key for key in rest}
    return next((rest.pop(by_word[key]) for key in keys if key in by_word), None), rest


def _own(value: object) -> dict[str, Any]:
    """An edge's attributes, given its cost or a dictionary of them."""
    if isinstance(value, dict):
        return {str(key): each for key, each in value.items()}
    if isinstance(value, list | tuple):
        if len(value) > 1:
            return {f"value {number}": each for number, each in enumerate(value, 1)}
        return _own(value[0]) if value else {}
    return {} if value is True else {"cost": value}


def _neighbours(listed: Any, of_cells: bool) -> Iterator[tuple[Any, dict[str, Any]]]:
    """With `of_cells`, (0, 1) names a node. Otherwise it is a node with its cost."""
    if isinstance(listed, dict):
        yield from ((name, _own(value)) for name, value in listed.items())
        return
    is_one_pair = _is_pair(listed) and isinstance(listed[0], str) and _is_number(listed[1])
    for entry in [listed] if is_one_pair else listed or ():
        if isinstance(entry, dict):
            name, rest = _take(entry, _NAME_KEYS)
            yield from _neighbours(entry, of_cells) if name is None else [(name, rest)]
        elif (
            not isinstance(entry, list | tuple)
            or not entry
            or (of_cells and _is_number(entry[0]) and _is_number(entry[-1]))
        ):
            yield entry, {}
        elif len(entry) == 2 and _is_number(entry[0]) and isinstance(entry[1], str | tuple):
            yield entry[1], _own(entry[0])
        else:
            yield entry[0], _own(entry[1:])


def _add_link(draft: Draft, source: Any, target: Any, own: dict[str, Any], two_way: bool) -> None:
    if not all(isinstance(end, str | int | float | tuple) for end in (source, target)):
        why = msg("An edge needs two nodes, but this row is “{text}”.")
        raise fault(why.using(text=excerpt(f"{source}, {target}")))
    draft.links.append(Link(str(source), str(target), two_way, own))
    check_size(edges=len(draft.links))


def _drop_absent_links(draft: Draft) -> None:
    """A dictionary that lists every pair has some way to say that there is no edge."""
    kept = [link for link in draft.links if str(link.attributes.get("cost", 1)) not in _NO_EDGE]
    if len(kept) < len(draft.links):
        draft.account.note(msg("An infinite, false or empty cost was read as no edge."))
        draft.links = kept


def _read_dictionary(graph: dict[Any, Any], draft: Draft) -> None:
    check_size(nodes=len(graph))
    if _is_estimates(graph):  # Costs by pairs of nodes.
        _read_list([(*pair, cost) for pair, cost in graph.items()], draft)
        return
    for node, listed in graph.items():
        own: dict[str, Any] = {}
        # A node may be a record, as in {"h": 3, "neighbours": ["B"]}.
        keys = [k for k in listed if k not in graph] if isinstance(listed, dict) else []
        if key := next((k for k in keys if _OF_EDGES.fullmatch(loosely(str(k)))), None):
            own, listed = {k: value for k, value in listed.items() if k != key}, listed[key]
        if not isinstance(listed, dict | list | tuple | None):
            raise fault(_NO_GRAPH)
        draft.add_node(str(node), own)
        for target, attributes in _neighbours(listed, isinstance(node, tuple)):
            _add_link(draft, node, target, attributes, isinstance(graph, TwoWay))
    draft.states_direction = isinstance(graph, TwoWay) or draft.lists_ways_back


def _read_list(edges: list[Any], draft: Draft) -> None:
    draft.format, draft.states_direction = msg("Edge list"), False
    for edge in edges:
        if isinstance(edge, dict):
            source, rest = _take(edge, _SOURCE_KEYS)
            target, own = _take(rest, _TARGET_KEYS)
        else:
            source, target, *more = [*edge, None, None][: max(2, len(edge))]
            own = _own(more)
        _add_link(draft, source, target, own, False)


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
        if _is_estimates(value) and _OF_ESTIMATES.fullmatch(word) and not has_estimates:
            _describe_nodes(draft, "h", value)
            has_estimates = True
        elif isinstance(value, dict) and _OF_POSITIONS.fullmatch(word):
            _describe_nodes(draft, "pos", value)
        elif role := next((r for r, words in _OF_ENDS.items() if re.fullmatch(words, word)), None):
            ends[role] = value
        elif word == "directed" and (two_way := two_way_by(word, str(value))) is not None:
            draft.links = [link._replace(two_way=two_way) for link in draft.links]
            draft.states_direction = True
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
        isinstance(each, dict | list) and _OF_EDGES.fullmatch(loosely(str(key)))
        for key, each in value.items()
    )


def estimates_among(parts: Parts, account: Account) -> dict[Any, Any]:
    """The dictionary of numbers in a file of estimates."""
    if isinstance(whole := parts.get(""), dict) and not _is_estimates(whole):
        parts = {str(key): value for key, value in whole.items()}
    found = [name for name, value in parts.items() if _is_estimates(value)]
    found = [name for name in found if _OF_ESTIMATES.fullmatch(loosely(name))] or found
    if len(found) != 1:
        raise fault(msg('Expected one dictionary of estimates, as in {{"S": 5, "G": 0}}.'))
    others = (name for name in parts if name != found[0])
    account.note_unused(msg("These parts of the file are not used: {names}."), others)
    return dict(parts[found[0]])


def read_dictionaries(source: Source) -> Draft:
    parts = read_literals(source)
    while name := [name for name, value in parts.items() if _is_wrapper(value)][:1]:
        inner = {str(key): value for key, value in parts.pop(name[0]).items()}
        if is_node_link(inner):
            return read_node_link(parts | inner, source.account)
        parts |= inner
    graphs = [name for name, value in parts.items() if _holds_edges(loosely(name), value)]
    graphs = [name for name in graphs if not _OF_NODES.fullmatch(loosely(name))] or graphs
    if not graphs:
        only_estimates = any(map(_is_estimates, parts.values()))
        raise fault(ONLY_NODES if only_estimates else _NO_GRAPH)
    if len(graphs) > 1:
        why = msg("The file has more than one graph: {names}. Keep one.", names=some_of(graphs))
        raise fault(why)
    graph = parts.pop(graphs[0])
    names = next((value for key, value in parts.items() if _OF_NODES.fullmatch(loosely(key))), None)
    if not (draft := _as_matrix(graph, names, source.account)):
        draft = Draft(msg("Dictionary of neighbours"), source.account)
        (_read_dictionary if isinstance(graph, dict) else _read_list)(graph, draft)
    draft.add_ends()
    _drop_absent_links(draft)
    _use_the_other_parts(parts, draft)
    return draft
