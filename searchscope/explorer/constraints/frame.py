"""A frame of a constraint search."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from searchscope.explorer.chart import MAX_POINTS, Chart, chart_of
from searchscope.explorer.constraints import tables
from searchscope.explorer.constraints.narration import narrate
from searchscope.explorer.frame import Column, Frame
from searchscope.explorer.host import Host
from searchscope.explorer.stage import Stage
from searchscope.explorer.tables import Table
from searchscope.explorer.view import Timeline, ViewOptions
from searchscope.scenes.base import LegendEntry, Picture
from searchscope.scenes.constraints import draw_problem
from searchscope.scenes.constraints.tree import draw_tree
from searchscope.scenes.shapes import key
from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.algorithms.backtracking import Backtracking
from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.domains import only
from solver.constraints.problem import ConstraintProblem
from solver.constraints.pseudocode import pseudocode
from solver.constraints.rules import Inference
from solver.constraints.run import ConstraintRun
from solver.constraints.step import Step
from solver.constraints.writing import Writer
from solver.family import BaseAlgorithm
from solver.text.code import Line
from solver.text.messages import Message, msg

MAX_DOMAIN_COLUMNS, MAX_ROWS_ON_A_SLIDE = 11, 14
_TREE_LEGEND = (
    key("box branch on-path", msg("in force")),
    key("box branch undone", msg("undone (+n: assignments folded under it)")),
    key("box branch failed", msg("dead end"), "dead-end"),
    key("box branch solved", msg("solution")),
)


class ConstraintFrame(Frame):
    family, template = "constraints", "constraints/frame.html"
    names_its_settings = True
    run: ConstraintRun
    search: ConstraintSearch
    problem: ConstraintProblem

    def __init__(self, run: ConstraintRun, view: ViewOptions, host: Host) -> None:
        search, trace = run.search, run.trace
        self.backtracks = isinstance(search, Backtracking)
        self.has_parts = self.backtracks and search.rules.inference is Inference.MAC
        """Whether a step can be opened into its arcs."""
        self.panel_names = ("code",)
        if isinstance(search, ArcConsistency):
            self.panel_names = ("queue", "code")
        elif self.backtracks:
            many = search.rules.solutions not in (None, 1)
            self.panel_names = (
                *["solutions"] * many,
                "code",
                "removals",
                "tree",
                *["queue"] * self.has_parts,
            )
            self.stage_names = ("tree",)
        super().__init__(run, replace(view, part=None, move=None), host)
        self._revised = None
        if self.has_parts and view.part is not None:
            last = trace.first_part(trace.steps + 1) - 1
            self.timeline = Timeline.towards("part", view.part, last, not run.finished)
            number, self._revised = trace.locate_part(self.timeline.at)
            self.view = replace(self.view, step=number, part=self.timeline.at)

    @cached_property
    def step(self) -> Step:
        return self.run.step(self.view.step, self._revised)

    @classmethod
    def poster(cls, search: BaseAlgorithm, host: Host) -> Picture:
        begun = search.under(max_steps=2 * search.problem.is_queens)
        assert isinstance(begun, ConstraintSearch)
        run = ConstraintRun.of(begun)
        return draw_problem(run.step(run.trace.steps), host.lay_out)

    def picture(self) -> Picture:
        return draw_problem(self.step, self.host.lay_out)

    def tree(self, large: bool = False) -> Picture:
        return draw_tree(self.step, large).picture()

    def part_note(self) -> Message | None:
        step = self.step
        if not (step.is_part and step.record.revisions):
            return None
        return msg(
            "arc {at} of {last}", at=len(step.record.revisions), last=len(step.all_revisions)
        )

    def stage(self) -> Stage:
        return Stage(
            self.tree(large=True) if self.view.stage == "tree" else self.picture(), self.part_note()
        )

    def sentence(self) -> Message:
        return narrate(self.step)

    def code(self) -> list[Line]:
        return pseudocode(self.step)

    @cached_property
    def table(self) -> Table:
        step = self.step
        return tables.conflicts_table(step) if step.is_repairing else tables.domains_table(step)

    @property
    def slide_table(self) -> Table:
        """A slide cannot scroll, so in place of a wide table it has a short one."""
        if len(self.table.headings) <= 1 + MAX_DOMAIN_COLUMNS:
            return self.table
        short = tables.broken_table if self.step.is_repairing else tables.removals_table
        return short(self.step, MAX_ROWS_ON_A_SLIDE)

    def panel_table(self) -> Table:
        makers = {
            "removals": tables.removals_table,
            "queue": tables.queue_table,
            "solutions": tables.solutions_table,
        }
        return makers[self.panel or ""](self.step)

    def symbols(self) -> Sequence[LegendEntry]:
        if self.view.stage == "tree":
            return _TREE_LEGEND
        on_board, step = self.problem.is_queens, self.step
        if step.is_repairing:
            return [
                key(
                    "line attack" if on_board else "line tie broken",
                    msg("conflict"),
                    "min-conflicts",
                )
            ]
        infers = not self.backtracks or self.search.rules.inference is not Inference.NONE
        keys = [key("cross strike struck", msg("just ruled out"))]
        if infers or step.network.unary_arcs:
            keys.append(
                key("cross strike gone" if on_board else "disc chip gone", msg("removed earlier"))
            )
        if not infers:
            keys.append(key("disc chip illegal", msg("illegal now")))
        if not on_board:
            keys.append(key("line tie at-work", msg("at work")))
        return [*keys, key("box variable emptied", msg("no value left"), "dead-end")]

    def counters(self) -> Message:
        step = self.step
        if step.is_repairing:
            return msg("conflicts: {count:,}", count=len(step.broken))
        if not self.backtracks:
            told = msg("arcs taken: {taken:,} · waiting: {waiting:,}", waiting=len(step.queue))
            return told.using(taken=step.record.revisions.stop)
        told = msg("assignments: {assignments:,} · dead ends: {dead_ends:,}")
        if "solutions" in self.panel_names:
            told = msg(
                "assignments: {assignments:,} · dead ends: {dead_ends:,} · solutions: {solutions:,}"
            )
        return told.using(
            assignments=step.assignments, dead_ends=step.dead_ends, solutions=step.solutions
        )

    def charts(self) -> list[Chart]:
        if "chart" not in self.run.memo:
            self.run.memo["chart"] = self._chart()._replace(steps=self.last_step)
        return [chart] if (chart := self.run.memo["chart"]).peak and self.view.part is None else []

    def _chart(self) -> Chart:
        if conflicts := self.run.trace.conflicts:
            return chart_of(msg("conflicts, up to {peak:,}"), conflicts)
        numbers = np.linspace(0, self.last_step, min(self.last_step + 1, MAX_POINTS), dtype=int)
        steps = map(self.run.step, numbers.tolist())
        if self.backtracks:
            return chart_of(msg("variables assigned"), [len(s.path) for s in steps])
        return chart_of(msg("arcs waiting"), [len(step.queue) for step in steps])

    def columns(self) -> list[Column]:
        names = [variable.name for variable in self.problem.network.variables]
        domains: list[Column] = [(name, None) for name in names]
        if len(names) > MAX_DOMAIN_COLUMNS:
            domains = [(msg("Domains"), 0.45)]
        return [(msg("Step"), None), *domains, (msg("Outcome"), 0.3)]

    def row(self) -> list[str]:
        step, writer = self.step, Writer(self.problem.network)
        domains = (
            [only(value or 0) for value in step.assignment] if step.is_repairing else step.domains
        )
        cells = [writer.domain(variable, domain) for variable, domain in enumerate(domains)]
        if len(cells) > MAX_DOMAIN_COLUMNS:
            cells = ["; ".join(f"{step.network.name(n)}: {cell}" for n, cell in enumerate(cells))]
        return [str(step.number), *cells, str(self.sentence())]
