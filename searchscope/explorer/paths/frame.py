"""One moment of a run as the page shows it: a step, a part of one, or a move of the solution."""

import time
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

from searchscope.explorer.paths import heuristic_panel, panels
from searchscope.explorer.paths.narration import narrate
from searchscope.explorer.paths.state_table import StateTable, state_table
from searchscope.explorer.timeline import Timeline
from searchscope.explorer.view import END, ViewOptions
from searchscope.runtime.runs import LiveRun
from searchscope.scenes import scene_for
from searchscope.scenes.base import Focus, Picture, Scene
from searchscope.scenes.tree import LARGE, SMALL, TreeDrawing, draw_tree
from solver.algorithms.pseudocode import Line
from solver.analysis.step import Step
from solver.analysis.verdict import stronger_search
from solver.audit import Audit
from solver.problem import Example
from solver.recording.path import Path
from solver.text.messages import Message, excerpt, msg


class Frame:
    template = "frame.html"

    def __init__(self, live: LiveRun, view: ViewOptions) -> None:
        self.live, self.run = live, live.run
        self.problem, self.search = self.run.problem, self.run.search
        self.scene = scene_for(self.problem)
        trace, unfinished = self.run.trace, not live.finished
        many = self.search.rules.solutions is not None
        view = replace(view, panel=view.panel or ("solutions" if many else "code"))
        self.chosen = None
        """The solution that the visitor picked out."""
        if view.solution and view.solution <= len(trace.solutions):
            self.chosen = Path.of(trace, trace.solutions[view.solution - 1])
        self.path = (self.chosen or self.run.verdict.path) if view.move is not None else None
        """The solution, while it is being replayed."""
        if self.path:
            at = min(view.move or 0, self.path.moves)
            self.timeline = Timeline("move", at, self.path.moves)
            self.step = Step(self.run, trace.steps)
            self.view = replace(view, step=trace.steps, part=None, move=at)
        elif view.part is not None:
            last = trace.first_part(trace.steps + 1) - 1
            self.timeline = Timeline.towards("part", view.part, last, unfinished)
            self.step = Step(self.run, *trace.locate_part(self.timeline.at))
            self.view = replace(view, step=self.step.number, part=self.timeline.at, move=None)
        else:
            # A replay has to wait for the end of the search.
            wanted = END if view.move is not None and unfinished else view.step
            self.timeline = Timeline.towards("step", wanted, trace.steps, unfinished)
            self.step = Step(self.run, self.timeline.at)
            self.view = replace(view, step=self.timeline.at, move=None)

    def seen_from(self, view: ViewOptions) -> "Frame":
        return Frame(self.live, view)

    @property
    def key(self) -> Hashable | None:
        if (self.auditing and not self.audit) or self.live.prepared is not None:
            return None
        # While a worker searches, viewers share each drawing for a second, progress and all.
        searching = None if self.live.finished else (int(time.monotonic()), self.timeline.behind)
        view = replace(self.view, speed=ViewOptions.speed)
        return self.live.key, self.run.recording.seconds, searching, view

    @property
    def concluded(self) -> bool:
        return self.live.finished and self.step.is_last

    @property
    def counts(self) -> dict[str, int]:
        """The work so far. The last step of an abridged run stands for all that followed it."""
        step, run = self.step, self.run
        if self.concluded and (overview := run.recording.overview):
            return {
                "expanded": run.expanded,
                "generated": run.generated,
                "waiting": overview.waiting,
            }
        waiting = len(step.waiting)
        return {"expanded": step.expansions, "generated": step.generated, "waiting": waiting}

    @property
    def stronger_search(self) -> Example | None:
        stopped = self.concluded and self.run.recording.stopped_by
        return stronger_search(self.search) if stopped else None

    @property
    def auditing(self) -> bool:
        return "heuristic" in (self.view.panel, self.view.stage)

    @cached_property
    def audit(self) -> Audit | None:
        return heuristic_panel.audit_of(self.problem) if self.auditing else None

    @cached_property
    def focus(self) -> Focus:
        length, verdict = self.scene.trail_length, self.run.verdict
        if self.path:
            focus = Focus.of_path(self.path, self.timeline.at, length)
        elif self.chosen:
            focus = Focus.of_path(self.chosen, self.chosen.moves, length, self.step)
        elif self.concluded and verdict.path:
            focus = Focus.of_path(verdict.path, verdict.path.moves, length, self.step)
            focus = replace(focus, cheaper=verdict.cheaper)
        else:
            focus = Focus.of_step(self.step, length)
        return replace(focus, audit=self.audit)

    def picture(self) -> Picture:
        picture = self.scene.draw(self.focus)
        if type(self.scene) is Scene and not self.path:
            return Picture(picture.template, {"tree": self.tree(large=True)})
        return picture

    def tree(self, large: bool) -> TreeDrawing:
        return draw_tree(self.step, self.scene, LARGE if large else SMALL)

    def plot(self) -> tuple[list[heuristic_panel.Dot], int]:
        return heuristic_panel.plot(self.audit or Audit())

    def estimates(self) -> list[heuristic_panel.EstimateRow]:
        return heuristic_panel.estimate_rows(self.problem, self.audit or Audit())

    def sentence(self) -> Message:
        if not self.path:
            return narrate(self.step)
        focus, label = self.focus, self.problem.label
        if not focus.depth:
            return msg("The solution starts at **{state}**.", state=excerpt(label(focus.state)))
        return msg(
            "Move {move:,}: {action}. The cost so far is **{cost}**.",
            move=focus.depth,
            action=self.scene.tell_move(*focus.trail[-2:]),
            cost=self.problem.show(focus.g),
        )

    def chips(self) -> list[panels.Chip]:
        if self.path:
            return panels.move_chips(self.path, self.timeline.at, self.scene)
        return panels.order_chips(self.step, self.scene)

    def frontier(self) -> list[panels.FrontierRow]:
        return panels.frontier_rows(self.step, self.scene)

    def successors(self) -> list[panels.SuccessorRow]:
        return panels.successor_rows(self.step, self.scene)

    def solutions(self) -> list[panels.SolutionRow]:
        return panels.solution_rows(self.step, self.scene, self.view.solution)

    def state_table(self) -> StateTable:
        return state_table(self.step, self.view.row)

    def code(self) -> list[tuple[Line, bool]]:
        return [(line, ran and not self.path) for line, ran in panels.code_lines(self.step)]
