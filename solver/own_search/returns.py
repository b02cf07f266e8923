"""Reads what a student's function returned as a path."""

from collections.abc import Iterable, Mapping, Set
from itertools import accumulate, islice, pairwise
from typing import Any

from solver.own_search.probe import Atlas, Move, Style, is_node, no_such_action
from solver.problem import Path
from solver.text.messages import Message, msg, sentences
from solver.user_code.faults import quoted

MAX_MOVES = 1_000_000
_FAILURE = "failure"
"""The state of the node that aima-python's fourth edition returns for no path."""


class BadPath(Exception):
    def __init__(self, why: Message) -> None:
        self.why = why


def _ancestry(node: Any) -> list[Any]:
    nodes: dict[int, Any] = {}
    while is_node(node):
        if id(node) in nodes:
            raise BadPath(msg("The parents of the node that it returned go round in a circle."))
        nodes[id(node)], node = node, node.parent
    return [*nodes.values()][::-1]


def _through_states(atlas: Atlas, states: list[Any], actions: list[object]) -> list[Move]:
    """Of parallel edges, the one that its action names, or else the cheapest."""
    if strangers := [state for state in states if not atlas.knows(state)][:1]:
        why = msg("Your path holds {value}, which is not a state.", value=quoted(strangers[0]))
        raise BadPath(sentences(why, msg("Return the states, from the start to the goal.")))
    if states[0] != atlas.start:
        why = msg("Your path begins at {first}, and the start is {start}.")
        why = why.using(first=quoted(states[0]), start=quoted(atlas.start))
        is_reversed = states[-1] == atlas.start
        raise BadPath(sentences(why, msg("It is back to front.") if is_reversed else None))
    moves = []
    for (before, after), action in zip(pairwise(states), actions, strict=True):
        if not (ways := [move for move in atlas.moves(before) if move.to == after]):
            why = msg("Your path goes from {before} to {after}, and there is no such move.")
            raise BadPath(why.using(before=quoted(before), after=quoted(after)))
        moves.append(min(ways, key=lambda move: (move.action != action, move.units)))
    return moves


def _through_actions(atlas: Atlas, actions: list[Any]) -> list[Move]:
    moves, state = [], atlas.start
    for action in actions:
        if not (move := atlas.move(state, action)):
            advice = msg("Return the actions, from the start to the goal.")
            raise BadPath(sentences(no_such_action(state, action), advice))
        moves.append(move)
        state = move.to
    return moves


def _through_nodes(atlas: Atlas, nodes: list[Any]) -> list[Move]:
    actions = [getattr(node, "action", None) for node in nodes[1:]]
    return _through_states(atlas, [node.state for node in nodes], actions)


def _moves(atlas: Atlas, value: Any, style: Style) -> list[Move] | None:
    if is_node(value):
        is_failure = value.state == _FAILURE and not atlas.knows(_FAILURE)
        return None if is_failure else _through_nodes(atlas, _ancestry(value))
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        wanted = {
            Style.OURS: msg("a list of states"),
            Style.BERKELEY: msg("a list of actions"),
            Style.AIMA: msg("the goal's node"),
        }[style]
        why = msg("Your code returned {value}. It must return {wanted}, or None for no path.")
        raise BadPath(why.using(value=quoted(value, 60), wanted=wanted))
    if not (items := list(islice(value, MAX_MOVES))):
        return [] if style != Style.OURS and atlas.problem.is_goal(atlas.problem.start) else None
    if all(map(is_node, items)):
        return _through_nodes(atlas, items)
    if style == Style.BERKELEY or (style == Style.AIMA and not atlas.knows(items[0])):
        return _through_actions(atlas, items)
    return _through_states(atlas, items, [None] * (len(items) - 1))


def read_path(atlas: Atlas, value: object, style: Style) -> Path | None:
    """None means that the code found no path. Raises BadPath unless it ends at a goal."""
    if value is None or (moves := _moves(atlas, value, style)) is None:
        return None
    handed = [atlas.start, *(move.to for move in moves)]
    if not atlas.problem.is_goal(atlas.states[handed[-1]]):
        why = msg("Your path ends at {last}, which is not a goal.", last=quoted(handed[-1]))
        raise BadPath(why)
    costs = accumulate((move.units for move in moves), initial=0)
    return Path([atlas.states[each] for each in handed], list(costs))
