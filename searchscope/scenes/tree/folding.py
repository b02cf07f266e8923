"""Chooses the nodes to show. A tree fits if each level fits across, and the levels fit down."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from searchscope.scenes.tree.branches import Branch, Branches
from searchscope.scenes.tree.lettering import Lettering

GAP = 9
"""The least space between two nodes of a level."""
MAX_LEVELS = 20
MAX_NODES = 400
"""A tree with more nodes than this is not tried whole."""

_WHOLE = (
    *(Lettering(size, 700) for size in (17, 15, 13)),
    *(Lettering(size, 700, lines) for lines in (2, 4) for size in (15, 13)),
    Lettering(13, 600, beside=True),
)
_COMPACT = (
    Lettering(13, 150),
    Lettering(13, 150, 2),
    Lettering(13, 150, 4),
    Lettering(13, 230, beside=True),
)
"""These may cut a long name, so they come after all that do not."""


class Room(NamedTuple):
    width: float
    height: float


class Selection:
    """The nodes chosen so far, and the room that their levels take."""

    def __init__(self, style: Lettering, room: Room, folding: bool) -> None:
        self.style, self._room, self._folding = style, room, folding
        self.shown: dict[Branch, None] = {}
        self._widths: dict[int, float] = {}
        self._heights: dict[int, float] = {}
        self._height = -style.level_gap

    @property
    def top(self) -> int:
        return min(self._widths)

    @property
    def nodes(self) -> int:
        return sum(branch.node is not None for branch in self.shown)

    def add(self, branch: Branch) -> bool:
        """Shows it if there is room."""
        if branch in self.shown:
            return True
        style, depth = self.style, branch.depth
        # Leave room for the count, in case its children are hidden.
        box = style.box(style.set_name(branch.name), branch.note, branch.children * self._folding)
        width = self._widths.get(depth, -GAP) + GAP + box.width
        taller = max(0, box.height - self._heights.get(depth, -style.level_gap))
        if self.shown and (width > self._room.width or self._height + taller > self._room.height):
            return False
        self._widths[depth], self._height = width, self._height + taller
        self._heights[depth] = max(box.height, self._heights.get(depth, 0))
        self.shown[branch] = None
        return True

    def grow(self, tree: Branches, parents: Iterable[Branch], repeats: bool) -> None:
        """Adds all the descendants that fit, the nearest first."""
        queue, seen = deque(parents), set(parents)
        while queue:
            for child in tree.children(queue.popleft(), repeats):
                if child not in seen and self.add(child):
                    seen.add(child)
                    queue.append(child)


def _whole(tree: Branches, room: Room) -> Selection | None:
    if tree.total > MAX_NODES:
        return None
    roots = tree.roots(0, 0)
    everything = list(roots)
    for branch in everything:
        if branch.depth == MAX_LEVELS or len(everything) > MAX_NODES:
            return None
        everything += tree.children(branch)
    if len(everything) < len(roots) + sum(branch.children for branch in everything):
        return None
    for style in (*_WHOLE, *_COMPACT):
        selection = Selection(style, room, folding=False)
        if all(map(selection.add, everything)):
            return selection
    return None


def _folded(tree: Branches, style: Lettering, room: Room, repeats_last: bool) -> Selection:
    """The current node, its children, as much of its path as fits, and then what is nearest."""
    selection = Selection(style, room, folding=True)
    current, *ancestors = (
        tree[n] for n in tree.trace.path(tree.step.node_in_focus, MAX_LEVELS)[::-1]
    )
    path = [current]
    for branch in (current, *tree.children(current)):
        selection.add(branch)
    for ancestor in ancestors:
        if not selection.add(ancestor):
            break
        path.append(ancestor)
    roots = tree.roots(selection.top, selection.top + MAX_LEVELS)
    if not selection.top:  # The tree from the other end has the same claim as this one.
        path += [root for root in roots if root not in path and selection.add(root)]
    selection.grow(tree, path, not repeats_last)
    for root in roots:
        if root not in selection.shown and selection.add(root):
            selection.grow(tree, [root], not repeats_last)
    if repeats_last:
        selection.grow(tree, list(selection.shown), True)
    return selection


def select(tree: Branches, whole_room: Room, folded_room: Room) -> Selection:
    if whole := _whole(tree, whole_room):
        return whole
    if tree.skipped and tree.total <= MAX_NODES:
        # Repeats take no node's place, if that lets every node be shown.
        tries = (_folded(tree, style, folded_room, True) for style in _COMPACT)
        if complete := [each for each in tries if each.nodes == tree.total]:
            return max(complete, key=lambda each: len(each.shown))
    tries = (_folded(tree, style, folded_room, False) for style in _COMPACT)
    return max(tries, key=lambda each: (each.top == 0, len(each.shown)))
