"""Random choices that a seed fixes for good, since links and printed sheets rely on them."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

MAX_SEED = 10**9


class Dice:
    """All of it comes from `Random.random`, the one method that is stable across versions."""

    def __init__(self, seed: int | str) -> None:
        source = Random()
        source.seed(seed, version=2)
        self.random = source.random

    def roll(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random())
