"""The search tree around the current node, with the rest folded away."""

from collections import deque
from typing import NamedTuple

from searchscope.scenes.base import HEIGHT, WIDTH, Scene
from searchscope.scenes.text import shorten, text_width
from solver.analysis.step import Role, Step
from solver.recording import Node
from solver.text.messages import Message, counted, msg

LARGE, SMALL = (WIDTH, HEIGHT, 15), (490, 186, 12)
"""Room for a tree: width, height and the size of its type."""


class PlacedNode(NamedTuple):
    """A node of the tree, on a grid of levels and leaf slots."""

    node: Node
    parent: Node | None
    level: int
    slot: float
    folded: int
    """How many of its children are not shown."""
    role: Role
    on_path: bool


class Window(NamedTuple):
    nodes: dict[Node, PlacedNode]
    levels: int
    slots: int
    hidden_above: int


def _choose(step: Step, spine: list[Node], levels: int, leaves: int) -> dict[Node, list[Node]]:
    """The children to show for each node: those on the path, then the nearest others that fit."""
    trace = step.trace
    shown = {node: spine[index + 1 : index + 2] for index, node in enumerate(spine)}
    deepest, used = trace.depth[spine[0]] + levels - 1, 1
    queue = deque(reversed(spine))
    while queue:
        node = queue.popleft()
        if trace.depth[node] == deepest:
            continue
        others = [c for c in step.children(node)[: leaves + 1] if c not in shown]
        reused = 0 if shown[node] else 1  # A leaf's first child takes over the leaf's slot.
        free = leaves - used + reused
        if node not in spine and len(others) > free:
            continue
        others = others[:free]
        used += max(0, len(others) - reused)
        shown[node] = sorted(shown[node] + others)
        shown.update({child: [] for child in others})
        queue.extend(others)
    return shown


def tree_window(step: Step, levels: int, leaves: int) -> Window:
    trace = step.trace
    has_children = len(step.children(step.node_in_focus)) > 0
    spine = trace.path(step.node_in_focus, levels - 1 if has_children else levels)
    shown = _choose(step, spine, levels, leaves)
    nodes: dict[Node, PlacedNode] = {}
    slots = 0

    def place(node: Node, parent: Node | None, level: int) -> float:
        nonlocal slots
        below = [place(child, node, level + 1) for child in shown[node]]
        slot = (below[0] + below[-1]) / 2 if below else slots
        if not below:
            slots += 1
        folded = len(step.children(node)) - len(below)
        nodes[node] = PlacedNode(
            node, parent, level, slot, folded, step.node_role(node), node in spine
        )
        return slot

    place(spine[0], None, 0)
    deepest = max(placed.level for placed in nodes.values())
    return Window(dict(sorted(nodes.items())), deepest + 1, slots, int(trace.depth[spine[0]]))


def tree_caption(step: Step, window: Window) -> Message:
    caption = msg("Search tree")
    if step.round:
        bound = step.search.bound_amount(step.trace.rounds[step.round - 1].bound)
        caption = msg("Round {round}, bound {bound}", round=step.round, bound=bound)
    elif step.trace.backward[step.node_in_focus]:
        caption = msg("Tree from the goal")
    if window.hidden_above:
        levels = counted(
            "{tree}, top level hidden", "{tree}, top {n:,} levels hidden", window.hidden_above
        )
        return levels.using(tree=caption)
    return caption


class TreeNode(NamedTuple):
    placed: PlacedNode
    x: float
    y: float
    label: str
    note: str
    key: str
    link: str
    """The curve from its parent."""


class TreeDrawing(NamedTuple):
    nodes: list[TreeNode]
    caption: Message
    width: int
    height: int
    size: float
    backward: bool


def draw_tree(step: Step, scene: Scene, room: tuple[int, int, int]) -> TreeDrawing:
    """The tree from left to right, which leaves room for names."""
    width, height, size = room
    label = step.problem.label
    sample = [step.node, *step.frontier(6), *step.trace.path(step.node, 4)]
    widest = max(text_width(label(step.trace.states[node])[:24], size) for node in sample)
    widest += max(text_width(step.show_f(node), size) for node in sample)
    window = tree_window(
        step, max(3, int(width / (widest + 3 * size))), int((height - 14) / (size * 1.4))
    )
    column = min(width / window.levels, widest + 7 * size)
    row = min((height - 14) / window.slots, size * 3)
    top = (height + 14 - row * (window.slots - 1)) / 2
    ends: dict[Node | None, tuple[float, float]] = {}
    nodes = []
    for node, placed in window.nodes.items():
        x, y = size + placed.level * column, top + placed.slot * row
        state = step.trace.states[node]
        note = step.show_f(node) + (f" +{placed.folded}" if placed.folded else "")
        text = shorten(label(state), size, column - 2.2 * size - text_width(note, size * 0.9))
        ends[node] = (x + size + text_width(text, size) + text_width(note, size * 0.9), y)
        link = ""
        if placed.parent is not None:
            from_x, from_y = ends[placed.parent]
            bend = (from_x + x) / 2
            link = f"M{from_x:.0f} {from_y:.0f}C{bend:.0f} {from_y:.0f} {bend:.0f} {y:.0f} "
            link += f"{x:.0f} {y:.0f}"
        nodes.append(TreeNode(placed, x, y, text, note, scene.key(state), link))
    backward = bool(step.trace.backward[step.node_in_focus])
    return TreeDrawing(nodes, tree_caption(step, window), width, height, size, backward)


def draw_small_tree(step: Step, scene: Scene) -> TreeDrawing:
    return draw_tree(step, scene, SMALL)


def draw_large_tree(step: Step, scene: Scene, skipped: bool) -> TreeDrawing:
    return draw_tree(step, scene, LARGE)
