"""The family of game searches: it turns options into a search that is ready to run."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from solver.algorithms.rules.options import PRESET
from solver.family import FAMILIES, PREVIEW_SECONDS, PREVIEW_STEPS, Family
from solver.games import rules as declared
from solver.games.adapter import UserGame, build_game
from solver.games.algorithms import ALGORITHMS
from solver.games.algorithms.base import GameSearch
from solver.games.game import BaseGame, Game
from solver.games.rules import Rules
from solver.games.run import GameRun
from solver.games.simple import AFTER, SimpleGame
from solver.registry import discover
from solver.text.messages import msg


class GameFamily(Family):
    name, title = "games", msg("Games")
    problem_type, run_type = BaseGame, GameRun
    problems = discover("solver.games.problems", Game, "kind")
    algorithms, presets = ALGORITHMS, declared.PRESETS
    parameters = (declared.PLAYOUTS, declared.EXPLORATION, declared.SEED, declared.MAX_DEPTH)
    rules, limits = (PRESET, declared.PRUNE, declared.SUCCESSORS), declared.LIMITS
    preview_limits = MappingProxyType({"max_steps": PREVIEW_STEPS, "max_seconds": PREVIEW_SECONDS})

    def build_problem(self, kind: str, values: Mapping[str, Any]) -> Any:
        if issubclass(game := self.problems[kind], SimpleGame):
            return build_game(game, values.get(AFTER.name, ""))
        return super().build_problem(kind, values)

    def adopt(self, problem: object, options: Mapping[str, object]) -> Any:
        return super().adopt(
            UserGame(problem) if isinstance(problem, SimpleGame) else problem, options
        )

    def rules_for(
        self, algorithm: type[GameSearch], asked: Mapping[str, Any], problem: Game[Any] | None
    ) -> Rules:
        """The game's own depth limit, then the preset's rules, then those asked for one by one."""
        asked = dict(asked)
        preset = self.presets.get(asked.pop(PRESET.name, ""))
        depth = problem.default_depth if problem and not algorithm.samples else None
        rules = Rules(**{"max_depth": depth, **(preset.rules if preset else {}), **asked})
        if problem and rules.max_depth is not None:
            problem.check_depth(rules.max_depth)
        return rules


GAMES = GameFamily()
FAMILIES.append(GAMES)
