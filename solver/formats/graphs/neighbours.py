"""The edges in a dictionary of neighbours, or in a list of edges."""

import re
from collections.abc import Iterator
from typing import Any

from solver.formats.drafts.costs import ESTIMATE
from solver.formats.drafts.draft import Draft, Link, check_size, with_text_keys
from solver.formats.graph import loosely
from solver.formats.reading.account import fault
from solver.formats.reading.amounts import any_quantity
from solver.formats.reading.literals import TwoWay
from solver.text.messages import excerpt, msg

OF_EDGES = re.compile(
    r"graph|edges|links|arcs|roads|adjacen(t|cy)([ _]?(list|matrix))?|adj|matrix|elements"
    r"|neighbou?rs|successors|children|connections"
)
_SOURCE_KEYS, _TARGET_KEYS = ("source", "from", "src"), ("target", "to", "dst", "dest")
_NAME_KEYS = (*_TARGET_KEYS, "node", "neighbor", "neighbour", "name", "city", "id")

_NO_EDGE = {"inf", "None", "False"}
NO_GRAPH = msg(
    'No graph was found. Write each node with its neighbours, as in {{"S": {{"A": 4}}, "A": {{}}}}.'
)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_name(value: object) -> bool:
    return isinstance(value, str) and any_quantity(value[:100]) is None


def is_estimates(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(_is_number, value.values()))


def is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def _take(record: dict[Any, Any], keys: tuple[str, ...]) -> tuple[Any, dict[str, Any]]:
    """The value of the first of some keys, or None, and the rest of the record."""
    rest = with_text_keys(record)
    by_word = {loosely(key): key for key in rest}
    return next((rest.pop(by_word[key]) for key in keys if key in by_word), None), rest


def _own(value: object) -> dict[str, Any]:
    """An edge's attributes, given its cost or a dictionary of them."""
    if isinstance(value, dict):
        return with_text_keys(value)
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
    is_one_pair = is_pair(listed) and isinstance(listed[0], str) and _is_number(listed[1])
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


def drop_absent_links(draft: Draft) -> None:
    """A dictionary that lists every pair has some way to say that there is no edge."""
    kept = [link for link in draft.links if str(link.attributes.get("cost", 1)) not in _NO_EDGE]
    if len(kept) < len(draft.links):
        draft.account.note(msg("An infinite, false or empty cost was read as no edge."))
        draft.links = kept


def _shared_estimate(graph: dict[Any, Any]) -> Any:
    """A key such as "h" that every node has among its neighbours, and that is itself no node."""
    first = next(iter(graph.values()), None)
    keys = [key for key in first if key not in graph] if isinstance(first, dict) else []
    key = next((key for key in keys if ESTIMATE.fullmatch(loosely(str(key)))), None)
    is_shared = all(isinstance(listed, dict) and key in listed for listed in graph.values())
    return key if is_shared and len(graph) > 1 else None


def _holds_nodes(value: object) -> bool:
    """Whether what should be an edge's cost or attributes is a further level of a tree."""
    if isinstance(value, dict):
        return any(each in ({}, []) or _holds_nodes(each) for each in value.values()) or (
            bool(value) and all(each is None for each in value.values())
        )
    return isinstance(value, list) and bool(value) and all(map(_is_name, value))


def _has_a_number(value: object) -> bool:
    return isinstance(value, dict) and any(map(_is_number, value.values()))


def _nests_nodes(listed: dict[Any, Any], graph: dict[Any, Any]) -> bool:
    """An edge with a number, to a node that has its own entry, may carry lists such as tags."""
    return any(
        _holds_nodes(value) and not (name in graph and _has_a_number(value))
        for name, value in listed.items()
    )


def _checked_neighbours(
    node: Any, listed: Any, graph: dict[Any, Any], nodes_are_named: bool
) -> list[tuple[Any, dict[str, Any]]]:
    if not isinstance(listed, dict | list | tuple | None):
        raise fault(NO_GRAPH)
    if isinstance(listed, dict) and _nests_nodes(listed, graph):
        why = msg("The neighbours of “{name}” hold further nodes. Give each node its own entry.")
        raise fault(why.using(name=excerpt(str(node))))
    neighbours = list(_neighbours(listed, isinstance(node, tuple)))
    if nodes_are_named and any(_is_number(target) for target, _ in neighbours):
        why = msg(
            "“{name}” has a number in place of a neighbour. "
            "Pair each neighbour with its cost, as in [('A', 4), ('B', 2)]."
        )
        raise fault(why.using(name=excerpt(str(node))))
    return neighbours


def _note_doubtful_pairs(draft: Draft) -> None:
    """In (4, 1), either number could be the node."""
    strays = [link.target for link in draft.links if link.target not in draft.nodes]
    if strays and all(str(link.attributes.get("cost")) in draft.nodes for link in draft.links):
        note = msg("Each pair was read as a node and then its cost, but “{name}” has no entry.")
        draft.account.note(note.using(name=excerpt(strays[0])))


def read_dictionary(graph: dict[Any, Any], draft: Draft) -> None:
    check_size(nodes=len(graph))
    if is_estimates(graph):  # Costs by pairs of nodes.
        read_list([(*pair, cost) for pair, cost in graph.items()], draft)
        return
    estimate, nodes_are_named = _shared_estimate(graph), all(map(_is_name, graph))
    for node, listed in graph.items():
        own: dict[str, Any] = {}
        # A node may be a record, as in {"h": 3, "neighbours": ["B"]}.
        keys = [k for k in listed if k not in graph] if isinstance(listed, dict) else []
        if key := next((k for k in keys if OF_EDGES.fullmatch(loosely(str(k)))), None):
            own, listed = {k: value for k, value in listed.items() if k != key}, listed[key]
        elif estimate:
            own, listed = {"h": listed[estimate]}, {k: listed[k] for k in listed if k != estimate}
        neighbours = _checked_neighbours(node, listed, graph, nodes_are_named)
        draft.add_node(str(node), own)
        for target, attributes in neighbours:
            _add_link(draft, node, target, attributes, isinstance(graph, TwoWay))
    if not any(isinstance(listed, dict) for listed in graph.values()):
        _note_doubtful_pairs(draft)
    draft.states_direction = isinstance(graph, TwoWay) or draft.lists_ways_back


def lists_neighbours_by_index(rows: list[Any]) -> bool:
    """Unlike edges, lists of neighbours differ in length, or each is answered by another."""
    if not all(isinstance(row, list) for row in rows):
        return False
    pairs = [(node, to) for node, row in enumerate(rows) for to, _ in _neighbours(row, False)]
    if not all(isinstance(to, int) and to in range(len(rows)) for _, to in pairs):
        return False
    is_mutual = {*pairs} == {(to, node) for node, to in pairs if to != node}
    return is_mutual or len({*map(len, rows)}) > 1


def read_list(edges: list[Any], draft: Draft) -> None:
    draft.format, draft.states_direction = msg("Edge list"), False
    for edge in edges:
        if isinstance(edge, dict):
            source, rest = _take(edge, _SOURCE_KEYS)
            target, own = _take(rest, _TARGET_KEYS)
        else:
            source, target, *more = [*edge, None, None][: max(2, len(edge))]
            own = _own(more)
        _add_link(draft, source, target, own, False)
