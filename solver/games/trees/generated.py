"""Uniform trees with random leaves. Links rely on each seed's tree staying the same."""

from random import Random

from solver.errors import InputError
from solver.text.messages import msg

MAX_LEAVES = 4096
HIGHEST_VALUE = 20


def generate(tree_seed: int, branching: int, depth: int) -> str:
    """The tree as nested lists.

    >>> generate(1, 2, 2)
    '[[2, 17], [16, 5]]'
    """
    if branching**depth > MAX_LEAVES:
        why = msg("That tree would have {leaves:,} leaves. The most is {most:,}.")
        raise InputError("depth", why.using(leaves=branching**depth, most=MAX_LEAVES))
    # Python promises the same sequence in every version for `random()`, and for nothing else.
    random = Random(tree_seed).random
    items = [str(int(random() * (HIGHEST_VALUE + 1))) for _ in range(branching**depth)]
    for _ in range(depth):
        groups = (items[first : first + branching] for first in range(0, len(items), branching))
        items = [f"[{', '.join(group)}]" for group in groups]
    return items[0]
