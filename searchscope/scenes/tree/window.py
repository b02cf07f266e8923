"""The search tree around the current node, on a grid of equal cells, with the rest folded away."""

from collections import deque
from typing import NamedTuple

from solver.analysis.step import Role, Step
from solver.recording import Node
from solver.text.messages import Message, counted, msg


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


def tree_title(step: Step) -> Message:
    if not step.round:
        return msg("Search tree")
    bound = step.search.bound_amount(step.trace.rounds[step.round - 1].bound)
    return msg("Round {round}, bound {bound}", round=step.round, bound=bound)


def without_top(title: Message, levels: int) -> Message:
    shorter = counted("{tree}, top level hidden", "{tree}, top {n:,} levels hidden", levels)
    return shorter.using(tree=title) if levels else title


def tree_caption(step: Step, window: Window) -> Message:
    backward = step.trace.backward[step.node_in_focus]
    title = msg("Tree from the goal") if backward else tree_title(step)
    return without_top(title, window.hidden_above)
