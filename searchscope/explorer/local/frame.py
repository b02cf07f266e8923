"""A frame of a local search: one step of a run, or one of many trials."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from searchscope.explorer.frame import Column, Frame
from searchscope.explorer.host import Host
from searchscope.explorer.local import narration
from searchscope.explorer.stage import Stage
from searchscope.explorer.tables import Table
from searchscope.explorer.view import END, ViewOptions
from searchscope.scenes.base import LegendEntry, Picture
from searchscope.scenes.local import draw_state
from searchscope.scenes.local.plot import (
    BESIDE,
    PANEL,
    STAGE,
    Plot,
    draw_plot,
    plot_of_trials,
    plot_of_walk,
)
from searchscope.scenes.local.trials import draw_trials
from searchscope.scenes.shapes import key
from solver.family import BaseAlgorithm
from solver.local.algorithms.base import LocalSearch
from solver.local.algorithms.hill_climbing import HillClimbing
from solver.local.problem import LocalProblem, show
from solver.local.problems.landscape import Landscape
from solver.local.pseudocode import pseudocode
from solver.local.run import LocalRun
from solver.local.traces import Outcome, Trials
from solver.text.code import Line
from solver.text.messages import Message, msg, sentences

TRIALS_IN_A_POSTER = 200


class LocalFrame(Frame):
    family, template = "local", "local/frame.html"
    names_its_settings = True
    panel_names, stage_names = ("code", "moves"), ("chart",)
    run: LocalRun
    search: LocalSearch
    problem: LocalProblem[Any]

    def __init__(self, run: LocalRun, view: ViewOptions, host: Host) -> None:
        self.trace, self.has_trials = run.trace, isinstance(run.trace, Trials)
        if self.has_trials:
            self.panel_names = ("moves", "code")
        super().__init__(run, replace(view, part=None, move=None), host)

    @property
    def panel_titles(self) -> dict[str, Message]:
        return super().panel_titles | {"moves": self.table.title}

    @property
    def counted_trials(self) -> int:
        """Step 0 sums up all the trials, so that a link shows their result at once."""
        return self.view.step or self.last_step

    @classmethod
    def poster(cls, search: BaseAlgorithm, host: Host) -> Picture:
        brief = {"trials": TRIALS_IN_A_POSTER} if search.rules.trials else {"max_steps": 2}
        begun = search.under(**brief)
        assert isinstance(begun, LocalSearch)
        step = 0 if isinstance(search, HillClimbing) else END
        return cls(LocalRun.of(begun), ViewOptions(step), host).picture()

    @property
    def is_editable(self) -> bool:
        return (
            isinstance(self.problem, Landscape)
            and not self.has_trials
            and self.view.stage == "scene"
        )

    def picture(self) -> Picture:
        if isinstance(self.trace, Trials):
            wanted = self.search.rules.trials or 0
            return draw_trials(
                self.trace, self.counted_trials, wanted, bool(self.view.step)
            ).picture()
        return draw_state(self.search, self.trace, self.view.step).picture()

    @property
    def plot(self) -> Plot:
        if "plot" not in (memo := self.run.memo):
            if isinstance(self.trace, Trials):
                memo["plot"] = plot_of_trials(self.trace)
            else:
                memo["plot"] = plot_of_walk(self.trace, self.problem)
        plot: Plot = memo["plot"]
        return plot

    def chart(self, size: tuple[int, int] = PANEL) -> Picture:
        if isinstance(self.trace, Trials):
            number = self.counted_trials
            now = number, self.trace.taken[number].successes / max(1, number)
        else:
            now = self.view.step, float(self.trace.taken[self.view.step].value)
        return draw_plot(self.plot, now, size).picture()

    def small_chart(self) -> Picture:
        return self.chart(BESIDE)

    def stage(self) -> Stage:
        if self.view.stage == "chart":
            return Stage(self.chart(STAGE))
        return Stage(self.picture())

    def sentence(self) -> Message:
        if not isinstance(self.trace, Trials):
            return narration.narrate(self.search, self.trace, self.view.step)
        sums_up = self.run.finished and not self.view.step and not self.concluded
        told = narration.narrate_trial(self.trace, self.view.step)
        return sentences(self.run.verdict.reason if sums_up else None, told)

    def code(self) -> list[Line]:
        event = None if isinstance(self.trace, Trials) else self.trace.taken[self.view.step].event
        gave_up = self.concluded and self.run.verdict.outcome is Outcome.STUCK
        return pseudocode(self.search, event, gave_up)

    @cached_property
    def table(self) -> Table:
        if isinstance(self.trace, Trials):
            return narration.trials_table(self.trace, self.counted_trials)
        return narration.moves_table(self.search, self.trace, self.view.step)

    def symbols(self) -> list[LegendEntry]:
        if self.view.stage == "chart":
            restart = [key("line restart", msg("restart"), "restarts")] * bool(self.plot.restarts)
            return [key("line curve", self.plot.title), *restart]
        if self.has_trials:
            shapes = {Outcome.FOUND: "disc", Outcome.STUCK: "box", Outcome.STOPPED: "box"}
            return [key(f"{shapes[o]} trial {o}", title) for o, title in narration.OUTCOMES.items()]
        climbs, keys = isinstance(self.search, HillClimbing), []
        if isinstance(self.problem, Landscape):
            keys += [
                key("disc climber", msg("current")),
                key("box ground walked", msg("lately visited")),
            ]
            keys.append(key("box ground summit", msg("highest")))
        else:
            keys += [key("line attack", msg("attack")), key("line last-move", msg("last move"))]
            keys += [key("box best-move", msg("best moves"))] * climbs
        return keys + [key("box refused-move", msg("not taken"), "annealing")] * (not climbs)

    def counters(self) -> Message | str:
        if isinstance(self.trace, Trials):
            return ""
        step = self.trace.taken[self.view.step]
        value = self.problem.describe(step.value)
        if not step.temperature:
            return value
        return msg(
            "{value} · T = {temperature}",
            value=value,
            temperature=narration.show_temperature(step.temperature),
        )

    def ending_here(self) -> dict[str, object]:
        return {"trials": max(1, self.last_step)} if self.has_trials else super().ending_here()

    def can_compare_with(self, other: "LocalFrame") -> bool:
        return not (self.has_trials or other.has_trials)

    def columns(self) -> list[Column]:
        if self.has_trials:
            headings = [msg("Step"), msg("Seed"), msg("Outcome"), msg("Steps"), msg("Successes")]
            return [(heading, None) for heading in headings]
        return [
            (msg("Step"), None),
            (msg("State"), 0.2),
            (msg("Value"), None),
            (msg("Outcome"), 0.55),
        ]

    def row(self) -> list[str]:
        number = self.view.step
        if isinstance(self.trace, Trials):
            seed, outcome, steps, successes, *_ = self.trace.taken[number]
            cells = [seed, narration.OUTCOMES[outcome], steps] if number else ["", "", ""]
            return [str(cell) for cell in (number, *cells, successes)]
        step = self.trace.taken[number]
        return [
            str(number),
            str(self.problem.spell(step.state)),
            show(step.value),
            str(self.sentence()),
        ]
