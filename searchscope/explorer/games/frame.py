"""A frame of a game search."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from searchscope.explorer.chart import MAX_POINTS, Chart, chart_of
from searchscope.explorer.frame import Column, Frame
from searchscope.explorer.games import narration, sampling, tables
from searchscope.explorer.host import Host
from searchscope.explorer.stage import Stage
from searchscope.explorer.tables import Table
from searchscope.explorer.view import ViewOptions
from searchscope.scenes.base import LegendEntry, Picture
from searchscope.scenes.games import draw_position, draw_tree
from searchscope.scenes.games.whole import fits_whole
from solver.family import BaseAlgorithm
from solver.games.algorithms.base import GameSearch
from solver.games.game import Game
from solver.games.problems.in_a_row import InARow
from solver.games.problems.tree import GameTree
from solver.games.pseudocode import pseudocode
from solver.games.recording.base import Step
from solver.games.recording.depth_first import DepthFirstStep
from solver.games.recording.playouts import PlayoutStep
from solver.games.run import GameRun
from solver.games.values import show
from solver.text.code import Line
from solver.text.messages import Message, counted, msg

_SYMBOLS = {
    "max": msg("MAX chooses"),
    "min": msg("MIN chooses"),
    "chance": msg("chance"),
    "estimate": msg("estimated"),
    "last-move": msg("last move"),
    "path": msg("current path"),
    "best": msg("best play"),
    "cut": msg("pruned"),
    "playout": msg("playout"),
}
_TERMS = {
    "max": "max-and-min",
    "min": "max-and-min",
    "chance": "chance-node",
    "cut": "pruning",
    "playout": "playout",
}


class GameFrame(Frame):
    family, template = "games", "games/frame.html"
    panel_names = ("code",)
    run: GameRun
    search: GameSearch
    problem: Game[Any]

    def __init__(self, run: GameRun, view: ViewOptions, host: Host) -> None:
        super().__init__(run, replace(view, part=None, move=None), host)

    @cached_property
    def step(self) -> Step[Any]:
        return self.run.step(self.view.step)

    @classmethod
    def poster(cls, search: BaseAlgorithm, host: Host) -> Picture:
        unbegun = search.under(max_steps=0)
        assert isinstance(unbegun, GameSearch)
        step = GameRun.of(unbegun).step(0)
        return draw_tree(step) if fits_whole(step.game) else draw_position(step.root)

    @property
    def shows_best_play(self) -> bool:
        return self.concluded and self.run.succeeded

    @property
    def is_editable(self) -> bool:
        return isinstance(self.problem, GameTree) and self.problem.text_to_edit is not None

    def picture(self) -> Picture:
        return draw_tree(self.step, self.shows_best_play)

    def compact_picture(self) -> Picture:
        return draw_tree(self.step, self.shows_best_play, compact=True)

    def stage(self) -> Stage:
        return Stage(self.picture(), notes=[*filter(None, [self.search.evaluation])])

    def sentence(self) -> Message:
        if isinstance(self.step, PlayoutStep):
            return sampling.narrate(self.step)
        assert isinstance(self.step, DepthFirstStep)
        return narration.narrate(self.step)

    def code(self) -> list[Line]:
        return pseudocode(self.step)

    @cached_property
    def table(self) -> Table:
        return tables.path_table(self.step, self.shows_best_play)

    @property
    def moves_table(self) -> Table:
        return tables.moves_table(self.step)

    def _symbols(self) -> dict[str, bool]:
        search, is_tree = self.search, isinstance(self.problem, GameTree)
        return {
            "max": is_tree,
            "min": is_tree and not search.min_plays_at_random,
            "chance": is_tree and (self.problem.has_chance or search.min_plays_at_random),
            "estimate": is_tree and bool(self.run.trace.estimates_read),
            "last-move": isinstance(self.problem, InARow),
            "path": not self.shows_best_play,
            "best": self.shows_best_play,
            "cut": search.prunes,
            "playout": search.samples,
        }

    def legend(self, *others: "GameFrame", whole: bool = False) -> Sequence[LegendEntry]:
        used = [frame._symbols() for frame in (self, *others)]
        return [
            LegendEntry(name, title, "games/symbols.html", _TERMS.get(name, ""))
            for name, title in _SYMBOLS.items()
            if any(each[name] for each in used)
        ]

    def counters(self) -> Message:
        step = self.step
        if isinstance(step, DepthFirstStep):
            told = msg("{visited:,} visited · {leaves:,} evaluated")
            if self.search.prunes:
                told = msg("{visited:,} visited · {leaves:,} evaluated · {pruned:,} pruned")
            return told.using(visited=step.visited, leaves=step.leaves, pruned=step.pruned)
        told = counted(
            "{n:,} playout · {nodes:,} in the tree",
            "{n:,} playouts · {nodes:,} in the tree",
            step.leaves,
        )
        return told.using(nodes=step.visited)

    def charts(self) -> list[Chart]:
        memo, trace = self.run.memo, self.run.trace
        if "chart" not in memo:
            steps = np.linspace(0, trace.steps, min(trace.steps + 1, MAX_POINTS), dtype=np.int32)
            read = trace.leaf_steps.searchsorted(steps, "right")
            chart = chart_of(msg("leaves read, up to {peak:,}"), read)
            memo["chart"] = chart._replace(steps=trace.steps)
        return [memo["chart"]] if memo["chart"].peak else []

    def columns(self) -> list[Column]:
        bounds: list[Column] = [("α", None), ("β", None)] if self.search.prunes else []
        value = msg("Mean") if self.search.samples else msg("Value")
        return [
            (msg("Step"), None),
            (msg("Node"), 0.12),
            (value, None),
            *bounds,
            (msg("Outcome"), 0.55),
        ]

    def row(self) -> list[str]:
        step, bounds = self.step, []
        if isinstance(step, DepthFirstStep) and self.search.prunes:
            bounds = (
                [show(bound).lstrip("+") for bound in step.windows[-1][:2]]
                if step.path
                else ["", ""]
            )
        cells = [self.view.step, step.node.label, step.node.known or "", *bounds, self.sentence()]
        return list(map(str, cells))
