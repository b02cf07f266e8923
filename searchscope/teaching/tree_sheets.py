"""What is printed on a game tree's worksheet and on its key."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from searchscope.scenes.base import Picture
from searchscope.scenes.games import draw_tree
from searchscope.scenes.games.drawing import Drawing, Spot
from searchscope.scenes.games.whole import fits_whole
from solver import InputError
from solver.games.algorithms.base import GameSearch
from solver.games.run import GameRun
from solver.games.teaching.check import work_out
from solver.games.teaching.instructions import instructions
from solver.games.teaching.worksheets import Recipe
from solver.text.messages import Message, excerpt, msg

COMFORTABLE_WIDTH, MAX_WIDTH = 900, 1150
"""In a picture's units. At the greater width, its text prints at 7 points."""
NARROW_LEAF, NARROW_PITCH = 28, 32
MAX_BOXES = 40


class Box(NamedTuple):
    node: str
    answer: str


@dataclass(frozen=True)
class TreeSheet:
    template: ClassVar[str] = "games/paper.html"
    title: ClassVar[Message] = msg("Game tree worksheet")
    style: ClassVar[str] = "of-a-tree"

    version: int | None
    algorithm: Message
    rules: list[Message]
    blank: Picture
    worked: Picture
    boxes: list[Box]
    """One for each inner node, so that they do not give away which are pruned."""
    root: str
    pruned: Message | str | None
    """None if the search prunes nothing."""


def _narrowed(drawing: Drawing) -> Drawing:
    """Sets many short leaves closer, so that the picture's text prints larger.

    On screen a leaf is wide enough to be pressed, which paper does not need.
    """
    leaves = sorted((spot for spot in drawing.spots if spot.leaf_value), key=lambda spot: spot.x)
    is_short = all(len(spot.name) <= 2 and len(spot.inside) <= 2 for spot in leaves)
    is_short &= all(
        len(str(each.text)) <= 3 for each in drawing.labels if each.role == "probability"
    )
    inner = [spot for spot in drawing.spots if not spot.leaf_value]
    if drawing.width <= COMFORTABLE_WIDTH or not is_short or len(leaves) <= 2 * len(inner):
        return drawing
    left, ratio = leaves[0].x, NARROW_PITCH / (leaves[0].face.width + 8)

    def moved(x: float) -> float:
        return left + (x - left) * ratio

    def narrow(spot: Spot) -> Spot:
        face = spot.face._replace(width=NARROW_LEAF) if spot.leaf_value else spot.face
        return spot._replace(x=moved(spot.x), face=face)

    def shift(x: float, y: float) -> float:
        """A label keeps its distance from its node."""
        owner = min(drawing.spots, key=lambda spot: abs(spot.x - x) + abs(spot.y - y))
        return moved(owner.x) - owner.x

    return replace(
        drawing,
        width=moved(drawing.width),
        spots=[narrow(spot) for spot in drawing.spots],
        links=[
            link._replace(
                points=[(moved(x), y) for x, y in link.points],
                cut_at=link.cut_at and (moved(link.cut_at[0]), link.cut_at[1]),
            )
            for link in drawing.links
        ],
        labels=[
            each if each.role == "row-name" else each._replace(x=each.x + shift(each.x, each.y))
            for each in drawing.labels
        ],
    )


def _too_large() -> InputError:
    why = msg("This tree is too large to print on one page. About 27 leaves fit.")
    return InputError("problem", why)


def _picture(run: GameRun, step: int) -> Picture:
    picture = draw_tree(run.step(step), concluded=bool(step))
    drawing = _narrowed(picture.values["drawing"])
    if drawing.width > MAX_WIDTH:
        raise _too_large()
    return picture.changing(drawing=drawing)


def tree_sheet(search: GameSearch, version: int | None = None) -> TreeSheet:
    working = work_out(search)
    if not fits_whole(search.problem) or len(working.inner_nodes) > MAX_BOXES:
        raise _too_large()
    run, visits = GameRun.of(search), working.visits
    return TreeSheet(
        version,
        search.title,
        instructions(working),
        _picture(run, 0),
        _picture(run, working.steps),
        [
            Box(excerpt(n, 16), str(visits[n].known) if n in visits else "✗")
            for n in working.inner_nodes
        ],
        str(visits[working.root].known),
        (", ".join(working.pruned) or msg("None are pruned.")) if search.prunes else None,
    )


def generated_sheet(recipe: Recipe, version: int) -> TreeSheet:
    return tree_sheet(recipe.search(version), version)
