"""The pseudocode of a game search, with the lines that one step ran."""

from typing import Any

from solver.games.game import Player
from solver.games.recording.base import Event, Step
from solver.games.recording.depth_first import DepthFirstStep
from solver.games.rules import MoveOrder, Prune
from solver.text.code import Line
from solver.text.messages import msg

_FOR_EACH = {
    MoveOrder.LISTED: msg("for each child:"),
    MoveOrder.REVERSED: msg("for each child, in reverse order:"),
    MoveOrder.BEST: msg("for each child, best estimate first:"),
}
_FUNCTIONS = {
    Player.MAX: msg("max-value(node{bounds})"),
    Player.MIN: msg("min-value(node{bounds})"),
    Player.CHANCE: msg("chance-value(node{bounds})"),
}
_FIRST_VALUES = {Player.MAX: "v = −∞", Player.MIN: "v = +∞", Player.CHANCE: "v = 0"}
_UPDATES = {
    Player.MAX: msg("v = max(v, value(child{bounds}))"),
    Player.MIN: msg("v = min(v, value(child{bounds}))"),
    Player.CHANCE: msg("v = v + p(child) × value(child{bounds})"),
}
CUT_TESTS = {
    (Player.MAX, Prune.TIES): "v ≥ β",
    (Player.MAX, Prune.STRICT): "v > β",
    (Player.MIN, Prune.TIES): "v ≤ α",
    (Player.MIN, Prune.STRICT): "v < α",
}


def pseudocode(step: Step[Any]) -> list[Line]:
    return _depth_first(step) if isinstance(step, DepthFirstStep) else _monte_carlo(step.event)


def _depth_first(step: DepthFirstStep) -> list[Line]:
    """The second function is that of the current node, or of a leaf's parent."""
    event, node, rules = step.event, step.node, step.search.rules
    read = event is Event.LEAF
    player = (node.parent if read and node.parent else node).player
    prunes = step.search.prunes and player is not Player.CHANCE
    bounds = ", α, β" if prunes else ""
    function = _FUNCTIONS[player].using(bounds=bounds)
    leaf = msg("if it is a leaf: return its value")
    if rules.max_depth is not None:
        leaf = msg("if it is a leaf, or at the depth limit: evaluate it")
    lines = [
        Line(0, msg("value(node{bounds}):", bounds=bounds), event is Event.START),
        Line(1, leaf, read),
        Line(1, msg("else: return {call}", call=function), event is Event.ENTER),
        Line(0, msg("{function}:", function=function)),
        Line(1, _FIRST_VALUES[player], event is Event.ENTER),
        Line(1, _FOR_EACH[rules.successors]),
        Line(2, _UPDATES[player].using(bounds=bounds), read and bool(node.parent)),
    ]
    if prunes:
        cut = msg("if {test}: prune the rest, and return v", test=CUT_TESTS[player, rules.prune])
        narrow = "α = max(α, v)" if player is Player.MAX else "β = min(β, v)"
        narrowed = read and node in (
            step.windows[-2:][0].alpha_from,
            step.windows[-2:][0].beta_from,
        )
        lines += [Line(2, cut, event is Event.CUT), Line(2, narrow, narrowed)]
    return [*lines, Line(1, msg("return v"), event is Event.RETURN)]


def _monte_carlo(event: Event) -> list[Line]:
    return [
        Line(0, msg("for each playout:"), event is Event.START),
        Line(1, msg("select: while every move has been tried,"), event is Event.SELECT),
        Line(2, msg("go to the child with the highest UCB"), event is Event.SELECT),
        Line(1, msg("expand: add the next untried child"), event is Event.EXPAND),
        Line(1, msg("play out: make random moves to the end"), event is Event.PLAYOUT),
        Line(1, msg("back up: add the result along the path"), event is Event.BACK_UP),
        Line(0, msg("return the move with the most visits")),
        Line(0, msg("UCB = score + C × √(ln(parent's visits) / visits)")),
        Line(0, msg("score = the mean, from 0 to 1 for the player who picks")),
    ]
