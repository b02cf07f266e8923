"""The backtracking tree. A long one, or a small panel, has the path and its siblings folded."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from searchscope.scenes.shapes import Box, Diagram, Label, Line, Shape
from searchscope.scenes.text import shorten, text_width
from searchscope.scenes.tree.tidy import tidy
from solver.constraints.log import ASSIGNMENTS, ROOT, Event, Record, Trace
from solver.constraints.step import Step
from solver.constraints.writing import EMPTY, Writer
from solver.text.messages import msg

MAX_STEPS_FOR_WHOLE, MAX_LEVELS, MAX_SIBLINGS = 300, 10, 4
WIDTH, HEIGHT, MARGIN, LEVEL, NODE_HEIGHT, TEXT_SIZE, MAX_TEXT_WIDTH = 440, 150, 8, 32, 22, 14, 130
_NODES = (*ASSIGNMENTS, Event.DEAD_END)


class Node(NamedTuple):
    step: int
    parent: int
    """The step of the node above."""
    text: str
    role: str

    @property
    def left(self) -> float:
        return text_width(self.text, TEXT_SIZE) / 2 + 6

    @property
    def right(self) -> float:
        return self.left


def _children(trace: Trace, parent: int, latest: int) -> Iterator[tuple[Record, int]]:
    """From the child at step `latest` back to the first, each with its subtree's last step."""
    end = latest
    while end > parent:
        record = trace.record(end)
        while record.parent != parent:
            record = trace.record(record.parent)
        if record.event in _NODES:
            yield record, end
        end = record.step - 1


class _Tree:
    def __init__(self, step: Step) -> None:
        self.step, self.trace, self.writer = step, step.trace, Writer(step.network)
        self.on_path = {record.step for record in step.path}
        self.current = step.record.parent if step.event is Event.BACKTRACK else step.number

    def node(self, record: Record, below: int = 0, solved: bool = False) -> Node:
        network, event = self.step.network, record.event
        event = self.step.event if record.step == self.step.number else event
        name = network.name(record.variable)
        if event is Event.DEAD_END:
            text = f"{name}: {EMPTY}"
        else:
            text = f"{name}={self.writer.short[network.value(record.variable, record.value)]}"
        text = shorten(text, TEXT_SIZE, MAX_TEXT_WIDTH) + (f" +{below:,}" if below else "")
        if event is Event.SOLUTION or solved:
            role = "solved"
        elif event in (Event.REFUTED, Event.DEAD_END):
            role = "failed"
        else:
            role = "on-path" if record.step in self.on_path else "undone"
        is_first_level = self.trace.record(record.parent).event not in ASSIGNMENTS
        return Node(record.step, ROOT if is_first_level else record.parent, text, role)

    def whole(self) -> list[Node]:
        """With the nodes that are still to come, so that the others keep their places."""
        return [self.node(record) for record in self.trace.all_records() if record.event in _NODES]

    def folded(self) -> Iterator[Node]:
        trace, chain = self.trace, self.step.chain
        levels = [each for each in chain if each.event in (*_NODES, Event.BACKTRACK)]
        for level in levels[-MAX_LEVELS:]:
            nodes: list[Node] = []
            for record, end in _children(trace, level.parent, level.step):
                if len(nodes) == MAX_SIBLINGS:
                    nodes.append(self.node(record)._replace(text="…", role="undone"))
                    break
                below = bisect_left(trace.assigned_at, end + 1) - bisect_left(
                    trace.assigned_at, record.step + 1
                )
                solved = bisect_left(trace.solved_at, end + 1) > bisect_left(
                    trace.solved_at, record.step
                )
                nodes.append(self.node(record, below, solved))
            is_top = level is levels[-MAX_LEVELS:][0]
            yield from (node._replace(parent=ROOT) if is_top else node for node in nodes[::-1])


def _in_rows(nodes: list[Node], children: dict[int, list[int]]) -> dict[int, float]:
    """Each level ends with its node on the path, and those stand one above another."""
    by_step, xs = {node.step: node for node in nodes}, {ROOT: 0.0}
    for siblings in children.values():
        edge = None
        for node in map(by_step.__getitem__, reversed(siblings)):
            xs[node.step] = 0 if edge is None else edge - 6 - node.right
            edge = xs[node.step] - node.left
    return xs


def draw_tree(step: Step, large: bool) -> Diagram:
    tree, is_whole = _Tree(step), large and step.trace.steps <= MAX_STEPS_FOR_WHOLE
    level = 1.4 * LEVEL if is_whole else LEVEL
    is_cut = not is_whole and len(step.path) + (step.event not in ASSIGNMENTS) > MAX_LEVELS
    root = Node(ROOT, ROOT, "⋮" if is_cut else str(msg("Start")), "on-path")
    nodes = [root, *(tree.whole() if is_whole else tree.folded())]
    children: dict[int, list[int]] = {node.step: [] for node in nodes}
    ys = {ROOT: MARGIN + NODE_HEIGHT / 2}
    for node in nodes[1:]:
        children[node.parent].append(node.step)
        ys[node.step] = ys[node.parent] + level
    by_step = {node.step: node for node in nodes}
    xs = tidy([ROOT], children, by_step) if is_whole else _in_rows(nodes, children)
    left = min(xs[node.step] - node.left for node in nodes)
    right = max(xs[node.step] + node.right for node in nodes)
    width, height = max(WIDTH, right - left + 2 * MARGIN), max(ys.values()) + ys[ROOT]
    if is_whole:
        shift = (width - left - right) / 2
    else:
        shift = width - max(right + MARGIN, min(MAX_TEXT_WIDTH / 2, width + left - MARGIN))
        height = 2 * ys[ROOT] + LEVEL * min(MAX_LEVELS, len(step.network.variables))
    links, marks = list[Shape](), list[Shape]()
    current = tree.current if tree.current in by_step else ROOT
    for node in (node for node in nodes if node.step <= step.number):
        x, y = xs[node.step] + shift, ys[node.step]
        if node is not root:
            above = xs[node.parent] + shift, y - level + NODE_HEIGHT / 2
            role = "tie on-path" if node.step in tree.on_path else "tie"
            links.append(Line([above, (x, y - NODE_HEIGHT / 2)], role))
        box = Box(x, y, 2 * node.left, NODE_HEIGHT, f"branch {node.role}", 6)
        marks += [box.grown(4, "current glow")] if node.step == current else []
        marks += [box, Label(x, y, node.text, "word", TEXT_SIZE)]
    return Diagram(width, max(HEIGHT, height), msg("Search tree"), [*links, *marks])
