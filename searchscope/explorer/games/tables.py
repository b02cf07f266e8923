"""The tables beside the picture: the current path, the choice of a selection, and the moves."""

from typing import Any

from searchscope.explorer.tables import Cell, Row, Table, first_rows
from solver.games.game import Player
from solver.games.recording.base import Node, Status, Step
from solver.games.recording.depth_first import CallNode, DepthFirstStep
from solver.games.recording.playouts import PlayoutStep, SampledNode
from solver.games.values import show
from solver.text.messages import msg

MAX_PATH_ROWS, SHORT = 6, 9


def _value(node: Node) -> Cell:
    if node.status is Status.PRUNED:
        return msg("pruned")
    return node.known.show(SHORT) if node.known else ""


def _so_far(node: CallNode) -> Cell:
    """The pseudocode's v, as the child that gave it returned it."""
    if node.status is Status.DONE:
        return _value(node)
    if node.player is Player.CHANCE:
        return f"{show(node.sum_so_far, SHORT)} + …" if node.returned_children else ""
    return _value(node.choice) if node.choice else ""


def _path(step: DepthFirstStep) -> Table:
    prunes, rows = step.search.prunes, []
    for node, window in list(zip(step.path, step.windows, strict=True))[-MAX_PATH_ROWS:]:
        player = msg("leaf") if node.is_leaf else node.player.shown
        bounds = ["" if node.is_leaf else show(bound, SHORT) for bound in window[:2]]
        rows.append(Row([node.label, player, _so_far(node), *bounds * prunes], node is step.node))
    headings: list[Cell] = [msg("node"), msg("player"), msg("best so far"), *["α", "β"] * prunes]
    hidden = len(step.path) - len(rows)
    title = msg("Path from the root")
    if hidden:
        title = msg("Path, from depth {depth:,}", depth=hidden)
    inner = rows[:-1] if step.node.is_leaf else rows
    return Table(title, headings, rows, inner[-1] if inner else None)


def _ucb_cells(node: SampledNode) -> list[Cell]:
    terms = node.ucb_terms
    return [show(number) for number in (*terms, sum(terms))] if terms else ["", "", ""]


def _selection(step: PlayoutStep, concluded: bool) -> Table:
    """The last choice that the selection made by UCB, or in the end the choice of a move."""
    path = step.best_line()[:1] if concluded else step.path
    parent = step.selected[-2] if step.selected[1:] and not concluded else step.root
    rows = [
        Row([child.label, f"{child.visits:,}", *_ucb_cells(child)], child in path)
        for child in parent.children
    ]
    headings: list[Cell] = [msg("node"), msg("visits"), msg("score"), msg("bonus"), "UCB"]
    return first_rows(msg("Choices at {node}", node=parent.label), headings, rows)


def path_table(step: Step[Any], concluded: bool) -> Table:
    if isinstance(step, PlayoutStep):
        return _selection(step, concluded)
    assert isinstance(step, DepthFirstStep)
    return _path(step)


def moves_table(step: Step[Any]) -> Table:
    root, samples = step.root, step.search.samples
    best = root.choice
    rows = [
        Row(
            [child.label, *([f"{child.visits:,}"] if samples else []), _value(child)], child is best
        )
        for child in root.children
    ]
    headings = [msg("visits"), msg("mean")] if samples else [msg("value")]
    return first_rows(msg("Each move's value"), [msg("move"), *headings], rows)
