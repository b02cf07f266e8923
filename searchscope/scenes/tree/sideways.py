"""The search tree from left to right, for a panel that is too low to draw it from the top."""

from typing import NamedTuple

from searchscope.scenes.base import Scene
from searchscope.scenes.text import shorten_apart, text_width
from searchscope.scenes.tree.window import PlacedNode, tree_caption, tree_window
from solver.analysis.step import Step
from solver.recording import Node
from solver.text.messages import Message

SMALL = (490, 186, 12)
"""Room for a tree: width, height and the size of its type."""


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


def draw_tree(step: Step, scene: Scene, room: tuple[int, int, int]) -> SidewaysTree:
    """The tree from left to right, which leaves room for names."""
    width, height, size = room
    label = step.problem.label
    sample = [step.node, *step.frontier(6), *step.trace.path(step.node, 4)]
    widest = max(text_width(label(step.trace.states[node])[:24], size) for node in sample)
    widest += max(text_width(step.show_f(node), size) for node in sample)
    window = tree_window(
        step, max(3, int(width / (widest + 3 * size))), int((height - 14) / (size * 1.4))
    )
    row = min((height - 14) / window.slots, size * 3)
    top = (height + 14 - row * (window.slots - 1)) / 2
    ends: dict[Node | None, tuple[float, float]] = {}
    nodes = []
    notes = {
        node: step.show_f(node) + (f" +{placed.folded}" if placed.folded else "")
        for node, placed in window.nodes.items()
    }
    names = {node: label(step.trace.states[node]) for node in window.nodes}
    longest = max(text_width(names[node] + notes[node], size) for node in window.nodes)
    column = min(width / window.levels, longest + 7 * size)
    # A node with no children to its right may run on into the empty columns.
    parents, rooms = {placed.parent for placed in window.nodes.values()}, dict[str, float]()
    for node, placed in window.nodes.items():
        across = column if node in parents else width - placed.level * column
        across -= 2.2 * size + text_width(notes[node], size * 0.9)
        rooms[names[node]] = min(across, rooms.get(names[node], across))
    texts = shorten_apart(rooms, size)
    for node, placed in window.nodes.items():
        x, y = size + placed.level * column, top + placed.slot * row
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


def draw_small_tree(step: Step, scene: Scene) -> SidewaysTree:
    return draw_tree(step, scene, SMALL)
