"""Where the constraint graph has its cards and its constraints. It is the same at every step."""

from cmath import phase, rect
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import ceil, cos, inf, sin, sqrt, tau
from statistics import fmean
from typing import NamedTuple

from searchscope.scenes.constraints.cards import Cards
from searchscope.scenes.layout import LayOut
from searchscope.scenes.shapes import Box
from searchscope.scenes.text import shorten, text_width
from solver.constraints.network import Network, Relation
from solver.constraints.writing import Writer
from solver.formats.graph import Point

WIDTH, HEIGHT, MARGIN = 440, 270, 12
"""The least size. A small picture is scaled up on a laptop, and stays legible on a phone."""
GAP, LABEL_SIZE, LABEL_HEIGHT, MAX_LABEL_WIDTH = 16, 14, 22, 200
MAX_LABELS, MAX_EDGES, MAX_IN_A_RING, MAX_PAIRS_OF_ALLDIFF = 12, 150, 12, 4
MAX_SHRINKING, MAX_SHRINKING_FOR_A_RING = 4, 1.2
"""A layout is dropped if its cards are this many times smaller than in a ring or a grid."""


class Tie(NamedTuple):
    """One constraint in the picture: an edge, or for more than two variables, a hub with spokes."""

    scope: tuple[int, ...]
    text: str
    relations: list[Relation]

    @property
    def is_plain(self) -> bool:
        return len(self.scope) == 2 and all(c.is_inequality for c in self.relations[0].constraints)


def _ties(network: Network) -> list[Tie]:
    """A large alldiff is one hub, since its pairs would hide everything else."""
    ties: dict[object, Tie] = {}
    for relation in network.relations:
        groups = [constraint.alldiff for constraint in relation.constraints]
        if min(map(len, groups)) > MAX_PAIRS_OF_ALLDIFF:
            ties.setdefault(groups[0], Tie(groups[0], "alldiff", [])).relations.append(relation)
        elif len(relation.scope) > 1:
            ties[relation] = Tie(relation.scope, relation.text, [relation])
    return list(ties.values())


def _label(tie: Tie) -> str:
    return shorten(tie.text, LABEL_SIZE, MAX_LABEL_WIDTH)


def _ring(count: int) -> list[Point]:
    return [(sin(tau * each / count), cos(tau * each / count)) for each in range(count)]


def _grid(count: int) -> list[Point]:
    columns = ceil(sqrt(count))
    return [(each % columns, -(each // columns)) for each in range(count)]


def _lying_flat(points: Sequence[Point]) -> list[Point]:
    """The points, turned so that their longest axis runs across the page."""
    places = [complex(*point) for point in points]
    middle = sum(places) / len(places)
    turn = rect(1, -phase(sum((place - middle) ** 2 for place in places)) / 2)
    return [((place * turn).real, (place * turn).imag) for place in places]


def _points(network: Network, ties: Sequence[Tie], layout: LayOut) -> list[Point] | None:
    """The typed places, or else Graphviz's. None leaves the cards to a ring or a grid."""
    count = len(network.variables)
    given = [variable.position for variable in network.variables if variable.position]
    if len(given) == count:
        return given
    edges = [(tie.scope[0], tie.scope[1]) for tie in ties if len(tie.scope) == 2]
    hubs = [tie for tie in ties if len(tie.scope) > 2]
    edges += [(count + hub, each) for hub, tie in enumerate(hubs) for each in tie.scope]
    # In a ring, no edge passes behind a card.
    if count <= 3 or (count <= MAX_IN_A_RING and len(edges) > 1.6 * count):
        return None
    if not 0 < len(edges) <= MAX_EDGES:
        return None
    points = layout(count + len(hubs), edges, False)
    return points and _lying_flat(points[:count])


def _spread(points: Sequence[Point], sizes: Sequence[Point], gap: Point) -> list[Box]:
    """The cards, at the least scale that keeps them apart. There are none if two share a point."""
    xs, ys = zip(*points, strict=True)
    across, down = max(xs) - min(xs), max(ys) - min(ys)
    room = [
        max(1, side - 2 * MARGIN - max(each))
        for side, each in zip((WIDTH, HEIGHT), zip(*sizes, strict=True), strict=True)
    ]
    places = [
        ((x - min(xs)) * room[0] / (across or 1), (max(ys) - y) * room[1] / (down or 1))
        for x, y in points
    ]
    scale = 1.0
    for (first, first_size), (second, second_size) in combinations(
        zip(places, sizes, strict=True), 2
    ):
        needs = (
            ((first_size[a] + second_size[a]) / 2 + gap[a], abs(first[a] - second[a]))
            for a in (0, 1)
        )
        scale = max(scale, min(need / apart if apart else inf for need, apart in needs))
    if scale == inf:
        return []
    return [
        Box(x * scale, y * scale, *size, "", 9) for (x, y), size in zip(places, sizes, strict=True)
    ]


def _bounds(boxes: Iterable[Box]) -> tuple[float, float, float, float]:
    edges = [
        (b.x - b.width / 2, b.y - b.height / 2, b.x + b.width / 2, b.y + b.height / 2)
        for b in boxes
    ]
    left, top, right, bottom = zip(*edges, strict=True)
    return min(left), min(top), max(right) - min(left), max(bottom) - min(top)


def _shrinking(boxes: Iterable[Box]) -> float:
    *_, across, down = _bounds(boxes)
    return max(1, across / WIDTH, down / HEIGHT)


def _places_for(tie: Tie, cards: Sequence[Box]) -> Iterator[Point]:
    """A label stays on its edge. A hub may go anywhere near the middle of its variables."""
    ends = [cards[each] for each in tie.scope]
    if len(ends) == 2:
        for share in (0.5, 0.42, 0.58, 0.34, 0.66):
            yield (
                ends[0].x + share * (ends[1].x - ends[0].x),
                ends[0].y + share * (ends[1].y - ends[0].y),
            )
        return
    x, y = fmean(end.x for end in ends), fmean(end.y for end in ends)
    for turn in range(600):  # A sunflower's spiral covers the plane evenly.
        yield x + 12 * sqrt(turn) * cos(2.4 * turn), y + 12 * sqrt(turn) * sin(2.4 * turn)


class Plan:
    def __init__(self, network: Network, layout: LayOut) -> None:
        self.cards, self.ties = Cards(Writer(network)), _ties(network)
        self.is_crowded = sum(len(tie.scope) - 1 for tie in self.ties) > MAX_EDGES
        """Whether there are so many constraints that only those at work are drawn."""
        labelled = [] if self.is_crowded else [tie for tie in self.ties if len(tie.scope) > 2]
        edges = [tie for tie in self.ties if len(tie.scope) == 2]
        gap: Point = (GAP, GAP)
        if len(edges) <= MAX_LABELS and not all(tie.is_plain for tie in edges):
            labelled += edges
            widest = max(text_width(_label(tie), LABEL_SIZE) for tie in edges)
            gap = (min(widest, MAX_LABEL_WIDTH * 0.6) + 2 * GAP, LABEL_HEIGHT + GAP)
        self.boxes = self._place_cards(network, layout, gap)
        self.labels: dict[int, tuple[Box, str]] = {}
        """By the tie's place in `ties`."""
        for number, tie in enumerate(self.ties):
            if tie in labelled:
                self._place_label(number, tie)
        left, top, across, down = _bounds([*self.boxes, *(box for box, _ in self.labels.values())])
        self.width, self.height = max(WIDTH, across + 2 * MARGIN), max(HEIGHT, down + 2 * MARGIN)
        right, lower = (self.width - across) / 2 - left, (self.height - down) / 2 - top
        self.boxes = [box._replace(x=box.x + right, y=box.y + lower) for box in self.boxes]
        for number, (box, text) in self.labels.items():
            self.labels[number] = box._replace(x=box.x + right, y=box.y + lower), text

    def _place_cards(self, network: Network, layout: LayOut, gap: Point) -> list[Box]:
        sizes = [self.cards.size(variable) for variable in range(len(network.variables))]
        count, points = len(sizes), _points(network, self.ties, layout)
        plain = _spread(_ring(count) if 2 < count <= MAX_IN_A_RING else _grid(count), sizes, gap)
        placed = _spread(points, sizes, gap) if points else []
        is_typed = all(variable.position for variable in network.variables)
        most = MAX_SHRINKING if is_typed or count > MAX_IN_A_RING else MAX_SHRINKING_FOR_A_RING
        return placed if placed and _shrinking(placed) <= most * _shrinking(plain) else plain

    def _place_label(self, number: int, tie: Tie) -> None:
        text, taken = _label(tie), [*self.boxes, *(box for box, _ in self.labels.values())]
        for x, y in _places_for(tie, self.boxes):
            box = Box(x, y, text_width(text, LABEL_SIZE) + 10, LABEL_HEIGHT, "", 3, tie.text)
            if not any(box.overlaps(other, 4) for other in taken):
                self.labels[number] = box, text
                return
