"""What is printed on a game tree's worksheet and on its key."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from searchscope.scenes.base import Picture
from searchscope.scenes.games import draw_tree
from searchscope.scenes.games.whole import fits_whole
from solver import InputError
from solver.games.algorithms.base import GameSearch
from solver.games.run import GameRun
from solver.games.teaching.check import work_out
from solver.games.teaching.instructions import instructions
from solver.games.teaching.worksheets import Recipe
from solver.text.messages import Message, excerpt, msg

MAX_WIDTH = 1150
"""In a picture's units. At this width, its text prints at 7 points."""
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


def _too_large() -> InputError:
    why = msg("This tree is too large to print on one page. About 27 leaves fit.")
    return InputError("problem", why)


def _picture(run: GameRun, step: int) -> Picture:
    picture = draw_tree(run.step(step), concluded=bool(step))
    if picture.values["drawing"].width > MAX_WIDTH:
        raise _too_large()
    return picture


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
