"""A domain is a set of values, kept as the bits of an int. Bit 0 is the variable's first value.

So a search names a variable by its number, and a value by its place in that variable's list.
"""

from functools import lru_cache

Domain = int
Assignment = list[int | None]
"""Each variable's value, or None."""


def only(value: int) -> Domain:
    return 1 << value


def size(domain: Domain) -> int:
    return domain.bit_count()


@lru_cache(maxsize=4096)
def values_in(domain: Domain) -> tuple[int, ...]:
    """
    >>> values_in(only(0) | only(3))
    (0, 3)
    """
    return tuple(value for value in range(domain.bit_length()) if domain & only(value))
