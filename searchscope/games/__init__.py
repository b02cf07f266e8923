"""Try it yourself: the problems whose moves a visitor can make by hand, one a file."""

from searchscope.games.base import Game
from solver.registry import discover

GAMES = discover(__name__, Game, "kind")
