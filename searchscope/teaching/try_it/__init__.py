"""Try it yourself: the problems whose moves a visitor can make by hand, one a file."""

from searchscope.teaching.try_it.base import TryIt
from solver.registry import discover

TRY_IT = discover(__name__, TryIt, "kind")
