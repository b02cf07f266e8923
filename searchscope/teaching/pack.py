"""A class set of worksheets, of any family."""

from collections.abc import Callable
from typing import Any, NamedTuple

from solver.classwork.versions import BaseRecipe


class Pack(NamedTuple):
    sheets: list[Any]
    """Each has a `version`, a `title`, a `style`, and a `template` for all below its heading."""

    @property
    def nbytes(self) -> int:
        return 60_000 * len(self.sheets)


def generated_pack(sheet: Callable[[Any, int], Any], recipe: BaseRecipe) -> Pack:
    return Pack([sheet(recipe, version) for version in range(1, (recipe.versions or 1) + 1)])
