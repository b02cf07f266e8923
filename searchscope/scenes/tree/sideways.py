"""The search tree from left to right, for a panel that is too low to draw it from the top."""

from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from searchscope.scenes.base import Scene
from searchscope.scenes.text import MAX_LENGTH, shorten_apart, text_width
from searchscope.scenes.tree.window import PlacedNode, Window, tree_caption, tree_window
from solver.analysis.step import Step
from solver.recording import Node
from solver.text.messages import Message

SMALL, PRESENTED = (520, 186, 12), (520, 235, 13)
"""Room for a tree: width, height and the size of its type."""
MIN_LEVELS, MAX_LEVELS = 3, 9
GAP = 2.2
"""The room, in ems, for a node's mark and the link to its children."""


class TreeNode(NamedTuple):
    placed: PlacedNode
    x: float
    y: float
    label: str
    note: str
    key: str
    link: str
    """The curve from its parent."""


class SidewaysTree(NamedTuple):
    nodes: list[TreeNode]
    caption: Message
    width: int
    height: int
    size: float
    backward: bool
    top_down: bool = False


def _note(step: Step, placed: PlacedNode) -> str:
    return step.show_f(placed.node) + (f" +{placed.folded}" if placed.folded else "")


def _fit(
    step: Step, name: Callable[[Node], str], room: tuple[int, int, int]
) -> tuple[Window, list[float]]:
    """As many levels as there is room for with whole names, and the width of each."""
    width, height, size = room
    levels = MAX_LEVELS
    while True:
        window = tree_window(step, levels, int((height - 14) / (size * 1.4)))
        columns = [0.0] * window.levels
        for node, placed in window.nodes.items():
            text = text_width(name(node)[:MAX_LENGTH], size)
            text += text_width(_note(step, placed), size * 0.9)
            columns[placed.level] = max(columns[placed.level], text + GAP * size)
        spare = width - sum(columns)
        if spare >= 0:
            extra = min(spare / window.levels, 5 * size)
            return window, [column + extra for column in columns]
        if window.levels <= MIN_LEVELS:
            return window, [width / window.levels] * window.levels
        levels = window.levels - 1


def draw_tree(step: Step, scene: Scene, room: tuple[int, int, int]) -> SidewaysTree:
    """The tree from left to right, which leaves room for names."""
    width, height, size = room
    # Each try at fitting asks for the same names, and a user's `label` may be slow.
    name = cache(lambda node: step.problem.label(step.trace.states[node]))
    window, columns = _fit(step, name, room)
    lefts = [0, *accumulate(columns)]
    row = min((height - 14) / window.slots, size * 3)
    top = (height + 14 - row * (window.slots - 1)) / 2
    ends: dict[Node | None, tuple[float, float]] = {}
    nodes = []
    notes = {node: _note(step, placed) for node, placed in window.nodes.items()}
    names = {node: name(node) for node in window.nodes}
    # A node with no children to its right may run on into the empty columns.
    parents, rooms = {placed.parent for placed in window.nodes.values()}, dict[str, float]()
    for node, placed in window.nodes.items():
        across = columns[placed.level] if node in parents else width - lefts[placed.level]
        across -= GAP * size + text_width(notes[node], size * 0.9) - 0.01
        rooms[names[node]] = min(across, rooms.get(names[node], across))
    texts = shorten_apart(rooms, size)
    for node, placed in window.nodes.items():
        x, y = size + lefts[placed.level], top + placed.slot * row
        state, note, text = step.trace.states[node], notes[node], texts[names[node]]
        ends[node] = (x + size + text_width(text, size) + text_width(note, size * 0.9), y)
        link = ""
        if placed.parent is not None:
            from_x, from_y = ends[placed.parent]
            bend = (from_x + x) / 2
            link = f"M{from_x:.0f} {from_y:.0f}C{bend:.0f} {from_y:.0f} {bend:.0f} {y:.0f} "
            link += f"{x:.0f} {y:.0f}"
        nodes.append(TreeNode(placed, x, y, text, note, scene.key(state), link))
    backward = bool(step.trace.backward[step.node_in_focus])
    return SidewaysTree(nodes, tree_caption(step, window), width, height, size, backward)


def draw_small_tree(step: Step, scene: Scene, presented: bool = False) -> SidewaysTree:
    return draw_tree(step, scene, PRESENTED if presented else SMALL)
