"""Places a tree's nodes across the page, each parent over its children where there is room."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Protocol, TypeVar

from searchscope.scenes.tree.branches import Branch
from searchscope.scenes.tree.folding import GAP
from searchscope.scenes.tree.lettering import Box

MAX_STRETCH = 2.4
SWEEPS = 3

Outline = list[tuple[float, float]]
"""The left and right edges of each level of a subtree."""
Children = Mapping[Branch, Sequence[Branch]]
Node = TypeVar("Node")


class Extent(Protocol):
    """How far a node reaches on each side of its mark."""

    @property
    def left(self) -> float: ...

    @property
    def right(self) -> float: ...


def tidy(
    roots: Sequence[Node], children: Mapping[Node, Sequence[Node]], boxes: Mapping[Node, Extent]
) -> dict[Node, float]:
    """Reingold and Tilford's layout: subtrees are pushed together until their outlines touch."""
    offsets: dict[Node, float] = {}

    def side_by_side(siblings: Sequence[Node]) -> Outline:
        joined: Outline = []
        for branch in siblings:
            own = [(-boxes[branch].left, boxes[branch].right), *side_by_side(children[branch])]
            needed = (
                right + GAP - left for (_, right), (left, _) in zip(joined, own, strict=False)
            )
            shift = offsets[branch] = max(needed, default=0)
            moved = [(left + shift, right + shift) for left, right in own]
            shared = [(old[0], new[1]) for old, new in zip(joined, moved, strict=False)]
            joined = shared + joined[len(shared) :] + moved[len(shared) :]
        middle = offsets[siblings[-1]] / 2 if siblings else 0
        offsets.update({branch: offsets[branch] - middle for branch in siblings})
        return [(left - middle, right - middle) for left, right in joined]

    side_by_side(roots)
    queue = list(roots)
    for parent in queue:
        for child in children[parent]:
            offsets[child] += offsets[parent]
            queue.append(child)
    return offsets


def _spaced(wanted: Sequence[float], boxes: Sequence[Box], width: float) -> list[float]:
    """The places nearest to those wanted at which the boxes of a level are apart and in view."""
    packed = list(
        accumulate((a.right + GAP + b.left for a, b in pairwise(boxes)), initial=boxes[0].left)
    )
    slack = width - packed[-1] - boxes[-1].right
    # Neighbours that would collide move as one run, by the mean of the shifts that they want.
    runs: list[tuple[float, int]] = []
    for place, start in zip(wanted, packed, strict=True):
        total, count = place - start, 1
        while runs and runs[-1][0] / runs[-1][1] > total / count:
            more, others = runs.pop()
            total, count = total + more, count + others
        runs.append((total, count))
    shifts = (max(0, min(slack, total / count)) for total, count in runs for _ in range(count))
    return [start + shift for start, shift in zip(packed, shifts, strict=True)]


def place_across(
    levels: Sequence[Sequence[Branch]],
    children: Children,
    boxes: Mapping[Branch, Box],
    width: float,
) -> dict[Branch, float]:
    """The x of each node's mark. Each level must be no wider than `width` when packed."""
    x = tidy(levels[0], children, boxes)
    first = min(x, key=lambda branch: x[branch] - boxes[branch].left)
    last = max(x, key=lambda branch: x[branch] + boxes[branch].right)
    left, right, spread = boxes[first].left, boxes[last].right, x[last] - x[first]
    scale = min(MAX_STRETCH, (width - left - right) / spread) if spread > 0 else 1
    start = left + (width - left - right - spread * scale) / 2 - x[first] * scale
    x = {branch: start + place * scale for branch, place in x.items()}

    def settle(level: Sequence[Branch]) -> None:
        places = _spaced([x[each] for each in level], [boxes[each] for each in level], width)
        x.update(zip(level, places, strict=True))

    def middle(family: Sequence[Branch]) -> float:
        return (x[family[0]] + x[family[-1]]) / 2

    # A tree that was squeezed has collisions. Draw families together while keeping levels apart.
    for _ in range(SWEEPS if scale < 1 else 0):
        for level in levels:
            settle(level)
            for parent in filter(children.get, level):
                shift = x[parent] - middle(children[parent])
                x.update({child: x[child] + shift for child in children[parent]})
        for level in reversed(levels):
            x.update({parent: middle(children[parent]) for parent in filter(children.get, level)})
            settle(level)
    for level in levels:
        settle(level)
    return x
