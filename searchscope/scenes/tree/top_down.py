"""The search tree as a textbook draws it: from the top down, and whole if it fits."""

from typing import NamedTuple

from searchscope.scenes.base import HEIGHT, WIDTH, LegendEntry, Picture, Scene
from searchscope.scenes.tree.branches import Branch, Branches
from searchscope.scenes.tree.folding import MAX_LEVELS, Room, Selection, select
from searchscope.scenes.tree.lettering import Lettering
from searchscope.scenes.tree.tidy import place_across
from searchscope.scenes.tree.window import tree_title, without_top
from solver.analysis.step import Step
from solver.recording import Node
from solver.text.messages import Message, counted, msg, sentences

SKIPPED_LEGEND = LegendEntry("skipped", msg("skipped repeat"), "scenes/tree.html")

MARGIN, HEADING, FOOTING, STUB = 6, 26, 22, 8
MAX_LEVEL_GAP = 64


class DrawnNode(NamedTuple):
    x: float
    y: float
    """The centre of its mark."""
    role: str
    """A `Role`, or "skipped"."""
    lines: tuple[str, ...]
    note: str
    folded: int
    """How many of its children are not shown."""
    name: str
    key: str
    goal: bool
    backward: bool
    on_path: bool
    parent: int | None
    """The place of its parent in the list of nodes, if that is shown."""
    link: list[tuple[float, float]]
    """The corners of the line from its parent. It is a stub if the parent is hidden."""


class TopDownTree(NamedTuple):
    nodes: list[DrawnNode]
    style: Lettering
    caption: Message
    hidden: Message | None
    """Says what is folded away."""
    width: int = WIDTH
    height: int = HEIGHT
    top_down: bool = True


def is_top_down_tree(picture: Picture) -> bool:
    return isinstance(picture.values.get("tree"), TopDownTree)


def _in_order(selection: Selection) -> tuple[list[list[Branch]], dict[Branch, list[Branch]]]:
    """The levels from left to right, and the children of each node."""
    shown, top = sorted(selection.shown, key=lambda branch: branch.order), selection.top
    families: dict[Node | None, list[Branch]] = {}
    for branch in shown:
        families.setdefault(branch.parent, []).append(branch)
    children = {branch: families.get(branch.node, []) for branch in shown}
    levels = [[branch for branch in shown if branch.depth == top]]
    while below := [child for parent in levels[-1] for child in children[parent]]:
        levels.append(below)
    return levels, children


def _caption(step: Step, top: int) -> Message:
    both = step.search.from_both_ends
    title = msg("Trees from the start and from the goal") if both else tree_title(step)
    caption = msg("{tree} · numbers are {evaluation}", evaluation=step.search.evaluation)
    return caption.using(tree=without_top(title, top))


def _hidden(tree: Branches, selection: Selection, folded: bool) -> Message | None:
    missing = tree.total - selection.nodes
    count = counted(
        "{n:,} of {total:,} nodes is hidden.", "{n:,} of {total:,} nodes are hidden.", missing
    )
    key = msg("A node marked +n has n hidden children.") if folded else None
    return sentences(count.using(total=tree.total), key) if missing else key


def draw_large_tree(step: Step, scene: Scene, skipped: bool) -> TopDownTree:
    tree, trace, width = Branches(step, skipped), step.trace, WIDTH - 2 * MARGIN
    whole_room = Room(width, HEIGHT - HEADING - MARGIN)
    folded_room = Room(width, HEIGHT - HEADING - STUB - FOOTING)
    selection = select(tree, whole_room, folded_room)
    style, (levels, children) = selection.style, _in_order(selection)
    lines = style.set_apart({branch.name: style.set_name(branch.name) for branch in children})
    folded = {branch: branch.children - len(children[branch]) for branch in children}
    boxes = {each: style.box(lines[each.name], each.note, folded[each]) for each in children}
    across = place_across(levels, children, boxes, width)

    hidden = _hidden(tree, selection, any(folded.values()))
    heights = [max(boxes[branch].height for branch in level) for level in levels]
    spare = (folded_room if hidden else whole_room).height - sum(heights)
    gap = min(MAX_LEVEL_GAP, spare / max(1, len(levels) - 1))
    top = HEADING + (STUB if hidden else 0) + min(12, spare - gap * (len(levels) - 1))

    path = set(trace.path(step.node_in_focus, MAX_LEVELS))
    nodes: list[DrawnNode] = []
    starts: dict[Node | None, tuple[int, list[tuple[float, float]]]] = {}
    for level, height in zip(levels, heights, strict=True):
        for branch in level:
            x, node, text = MARGIN + across[branch], branch.node, lines[branch.name]
            parent, start = starts.get(branch.parent, (None, [(x, top - STUB)]))
            # A link runs down to the foot of the level before it turns, so it crosses no name.
            feet = dict.fromkeys([top + boxes[branch].height, top + height])
            starts[node] = len(nodes), [(x, foot) for foot in feet]
            nodes.append(
                DrawnNode(
                    x,
                    top + style.line_height / 2,
                    "skipped" if node is None else step.node_role(node),
                    text,
                    style.set_note(branch.note),
                    folded[branch],
                    branch.name,
                    scene.key(branch.state),
                    bool(step.problem.is_goal(branch.state)),
                    bool(trace.backward[branch.parent if node is None else node]),
                    node in path,
                    parent,
                    [*start, (x, top)] if branch.depth else [],
                )
            )
        top += height + gap
    return TopDownTree(nodes, style, _caption(step, selection.top), hidden)
