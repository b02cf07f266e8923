"""The search tree around the current node, with the rest folded away."""

from collections import deque
from dataclasses import dataclass

from searchscope.scenes.base import HEIGHT, WIDTH, Scene
from searchscope.scenes.text import shorten, text_width
from solver.frame import Frame, Role
from solver.messages import Message, counted, msg
from solver.record import Node

LARGE, SMALL = (WIDTH, HEIGHT, 15), (490, 186, 12)
"""Room for a tree: width, height and the size of its type."""


@dataclass(frozen=True)
class Twig:
    """A node of the tree, on a grid of levels and leaf slots."""

    node: Node
    parent: Node | None
    level: int
    slot: float
    folded: int
    """How many of its children are not shown."""
    role: Role
    on_path: bool


@dataclass(frozen=True)
class Window:
    twigs: dict[Node, Twig]
    levels: int
    slots: int
    hidden_above: int


def _choose(frame: Frame, spine: list[Node], levels: int, leaves: int) -> dict[Node, list[Node]]:
    """The children to show for each node: the path, then what is nearest its end, while it fits."""
    trace = frame.trace
    shown = {node: spine[index + 1 : index + 2] for index, node in enumerate(spine)}
    deepest, used = trace.depth[spine[0]] + levels - 1, 1
    queue = deque(reversed(spine))
    while queue:
        node = queue.popleft()
        if trace.depth[node] == deepest:
            continue
        others = [c for c in frame.children(node)[: leaves + 1] if c not in shown]
        free = leaves - used + (not shown[node])
        if node not in spine and len(others) > free:
            continue
        others = others[:free]
        used += max(0, len(others) - (not shown[node]))
        shown[node] = sorted(shown[node] + others)
        shown.update({child: [] for child in others})
        queue.extend(others)
    return shown


def tree_window(frame: Frame, levels: int, leaves: int) -> Window:
    trace = frame.trace
    has_children = len(frame.children(frame.focus)) > 0
    spine = trace.path(frame.focus, levels - has_children)
    shown = _choose(frame, spine, levels, leaves)
    twigs: dict[Node, Twig] = {}
    slots = 0

    def place(node: Node, parent: Node | None, level: int) -> float:
        nonlocal slots
        below = [place(child, node, level + 1) for child in shown[node]]
        slot = (below[0] + below[-1]) / 2 if below else slots
        slots += not below
        folded = len(frame.children(node)) - len(below)
        twigs[node] = Twig(node, parent, level, slot, folded, frame.node_role(node), node in spine)
        return slot

    place(spine[0], None, 0)
    deepest = max(twig.level for twig in twigs.values())
    return Window(dict(sorted(twigs.items())), deepest + 1, slots, int(trace.depth[spine[0]]))


def tree_caption(frame: Frame, window: Window) -> Message:
    caption = msg("Search tree")
    if frame.round:
        bound = frame.search.bound_amount(frame.trace.rounds[frame.round - 1].bound)
        caption = msg("Round {round}, bound {bound}", round=frame.round, bound=bound)
    elif frame.trace.backward[frame.focus]:
        caption = msg("Tree from the goal")
    if window.hidden_above:
        levels = counted(
            "{tree}, top level hidden", "{tree}, top {n:,} levels hidden", window.hidden_above
        )
        return levels.using(tree=caption)
    return caption


def score(frame: Frame, node: Node) -> str:
    """The number that a node is judged by."""
    g, h = int(frame.trace.g[node]), int(frame.trace.h[node])
    return frame.search.show_f(g, h)


@dataclass(frozen=True)
class TreeNode:
    twig: Twig
    x: float
    y: float
    label: str
    note: str
    key: str
    link: str
    """The curve from its parent."""


@dataclass(frozen=True)
class TreeDrawing:
    nodes: list[TreeNode]
    caption: Message
    width: int
    height: int
    size: float
    backward: bool


def draw_tree(frame: Frame, scene: Scene, room: tuple[int, int, int]) -> TreeDrawing:
    """The tree from left to right, which leaves room for names."""
    width, height, size = room
    label = frame.problem.label
    sample = [frame.node, *frame.frontier(6), *frame.trace.path(frame.node, 4)]
    widest = max(text_width(label(frame.trace.states[node])[:24], size) for node in sample)
    widest += max(text_width(score(frame, node), size) for node in sample)
    window = tree_window(
        frame, max(3, int(width / (widest + 3 * size))), int((height - 14) / (size * 1.4))
    )
    column = min(width / window.levels, widest + 7 * size)
    row = min((height - 14) / window.slots, size * 3)
    top = (height + 14 - row * (window.slots - 1)) / 2
    ends: dict[Node | None, tuple[float, float]] = {}
    nodes = []
    for node, twig in window.twigs.items():
        x, y = size + twig.level * column, top + twig.slot * row
        state = frame.trace.states[node]
        note = score(frame, node) + (f" +{twig.folded}" if twig.folded else "")
        text = shorten(label(state), size, column - 2.2 * size - text_width(note, size * 0.9))
        ends[node] = (x + size + text_width(text, size) + text_width(note, size * 0.9), y)
        link = ""
        if twig.parent is not None:
            from_x, from_y = ends[twig.parent]
            bend = (from_x + x) / 2
            link = f"M{from_x:.0f} {from_y:.0f}C{bend:.0f} {from_y:.0f} {bend:.0f} {y:.0f} "
            link += f"{x:.0f} {y:.0f}"
        nodes.append(TreeNode(twig, x, y, text, note, scene.key(state), link))
    backward = bool(frame.trace.backward[frame.focus])
    return TreeDrawing(nodes, tree_caption(frame, window), width, height, size, backward)
