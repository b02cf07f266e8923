"""The edges in a dictionary of neighbours, or in a list of edges."""

import re
from collections.abc import Iterator
from typing import Any

from solver.formats.drafts import ESTIMATE, Draft, Link, check_size, with_text_keys
from solver.formats.graph import loosely
from solver.formats.reading import fault, is_quantity
from solver.formats.reading.literals import TwoWay
from solver.text.messages import excerpt, msg

EDGES_KEY = re.compile(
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
    return isinstance(value, str) and not is_quantity(value[:100])


def is_estimates(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(_is_number, value.values()))


def is_pair(key: object) -> bool:
    return isinstance(key, tuple) and len(key) == 2


def _take(record: dict[Any, Any], keys: tuple[str, ...]) -> tuple[Any, dict[str, Any]]:
    """The value of the first of some keys, or None, and the rest of the record."""
    rest = with_text_keys(record)
    by_word = {loosely(key): key for key in rest}
    return next((rest.pop(by_word[key]) for key in keys if key in by_word), None), rest


def _edge_attributes(value: object) -> dict[str, Any]:
    """An edge's attributes, given its cost or a dictionary of them."""
    if isinstance(value, dict):
        return with_text_keys(value)
    if isinstance(value, list | tuple):
        if len(value) > 1:
            return {f"value {number}": each for number, each in enumerate(value, 1)}
        return _edge_attributes(value[0]) if value else {}
    return {} if value is True else {"cost": value}


def _neighbours(listed: Any, in_grid: bool) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield each neighbour with its edge's attributes. With `in_grid`, (0, 1) is one node."""
    if isinstance(listed, dict):
        yield from ((name, _edge_attributes(value)) for name, value in listed.items())
        return
    is_one_pair = is_pair(listed) and isinstance(listed[0], str) and _is_number(listed[1])
    for entry in [listed] if is_one_pair else listed or ():
        is_sequence = isinstance(entry, list | tuple) and len(entry) > 0
        if isinstance(entry, dict):
            name, rest = _take(entry, _NAME_KEYS)
            yield from _neighbours(entry, in_grid) if name is None else [(name, rest)]
        elif not is_sequence or (in_grid and _is_number(entry[0]) and _is_number(entry[-1])):
            yield entry, {}
        elif len(entry) == 2 and _is_number(entry[0]) and isinstance(entry[1], str | tuple):
            yield entry[1], _edge_attributes(entry[0])
        else:
            yield entry[0], _edge_attributes(entry[1:])


def _add_link(draft: Draft, source: Any, target: Any, attrs: dict[str, Any], two_way: bool) -> None:
    if not all(isinstance(end, str | int | float | tuple) for end in (source, target)):
        why = msg("An edge needs two nodes, but this row is “{text}”.")
        raise fault(why.using(text=excerpt(f"{source}, {target}")))
    draft.links.append(Link(str(source), str(target), two_way, attrs))
    check_size(edges=len(draft.links))


def drop_absent_links(draft: Draft) -> None:
    """Drop edges whose cost is inf, None or False, which is how a full table says “no edge”."""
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
    """Whether a value that should be an edge's cost or attributes holds further nodes instead."""
    if isinstance(value, dict):
        if value and all(each is None for each in value.values()):
            return True
        return any(each in ({}, []) or _holds_nodes(each) for each in value.values())
    return isinstance(value, list) and bool(value) and all(map(_is_name, value))


def _has_a_number(value: object) -> bool:
    return isinstance(value, dict) and any(map(_is_number, value.values()))


def _nests_nodes(listed: dict[Any, Any], graph: dict[Any, Any]) -> bool:
    """Whether this is a nested tree. An edge with a number, to a known node, may carry lists."""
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
    """Warn if pairs such as (4, 1) seem to be (cost, node), since they are read as (node, cost)."""
    unlisted = [link.target for link in draft.links if link.target not in draft.nodes]
    if unlisted and all(str(link.attributes.get("cost")) in draft.nodes for link in draft.links):
        note = msg("Each pair was read as a node and then its cost, but “{name}” has no entry.")
        draft.account.note(note.using(name=excerpt(unlisted[0])))


def read_dictionary(graph: dict[Any, Any], draft: Draft) -> None:
    check_size(nodes=len(graph))
    if is_estimates(graph):  # The keys are (source, target) pairs, and the values are costs.
        read_list([(*pair, cost) for pair, cost in graph.items()], draft)
        return
    estimate, nodes_are_named = _shared_estimate(graph), all(map(_is_name, graph))
    for node, listed in graph.items():
        attrs: dict[str, Any] = {}
        # A node may be a record, as in {"h": 3, "neighbours": ["B"]}.
        keys = [k for k in listed if k not in graph] if isinstance(listed, dict) else []
        if key := next((k for k in keys if EDGES_KEY.fullmatch(loosely(str(k)))), None):
            attrs, listed = {k: value for k, value in listed.items() if k != key}, listed[key]
        elif estimate:
            attrs, listed = {"h": listed[estimate]}, {k: listed[k] for k in listed if k != estimate}
        neighbours = _checked_neighbours(node, listed, graph, nodes_are_named)
        draft.add_node(str(node), attrs)
        for target, attributes in neighbours:
            _add_link(draft, node, target, attributes, isinstance(graph, TwoWay))
    if not any(isinstance(listed, dict) for listed in graph.values()):
        _note_doubtful_pairs(draft)
    draft.states_direction = isinstance(graph, TwoWay) or draft.has_reverse_edges


def lists_neighbours_by_index(rows: list[Any]) -> bool:
    """Whether row i lists the neighbours of node i: the rows differ in length, or are symmetric."""
    if not all(isinstance(row, list) for row in rows):
        return False
    pairs = [(node, to) for node, row in enumerate(rows) for to, _ in _neighbours(row, False)]
    if not all(isinstance(to, int) and to in range(len(rows)) for _, to in pairs):
        return False
    is_symmetric = {*pairs} == {(to, node) for node, to in pairs if to != node}
    return is_symmetric or len({*map(len, rows)}) > 1


def read_list(edges: list[Any], draft: Draft) -> None:
    draft.format, draft.states_direction = msg("Edge list"), False
    for edge in edges:
        if isinstance(edge, dict):
            source, rest = _take(edge, _SOURCE_KEYS)
            target, attrs = _take(rest, _TARGET_KEYS)
        else:
            source, target = [*edge, None, None][:2]  # `_add_link` refuses a missing end.
            attrs = _edge_attributes(edge[2:])
        _add_link(draft, source, target, attrs, False)
