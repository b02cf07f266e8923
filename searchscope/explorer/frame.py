"""A frame is what the page shows of a run at one step. Each family has its own subclass."""

import time
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

from searchscope.explorer.chart import Chart
from searchscope.explorer.host import Host
from searchscope.explorer.stage import Stage
from searchscope.explorer.view import PANELS, STAGES, Timeline, ViewOptions
from searchscope.scenes.base import LegendEntry, Picture
from solver.family import BaseAlgorithm, BaseRun, family_of, family_of_class
from solver.options import describe_setting
from solver.registry import discover
from solver.text.messages import Message, listed, msg

Column = tuple[Message | str, float | None]
"""A heading in the exported table, and its share of a printed line, or None for numbers."""


class Frame:
    """A subclass sets `family`, and implements `picture` and `sentence`. The rest is optional."""

    family: ClassVar[str]
    """Also the folder of its templates, which may have `list.html` and `slide.html`."""
    template = "frame.html"
    names_its_settings: ClassVar[bool] = False
    """Whether the parameters change the search so much that its heading must give them."""
    panel_names: Sequence[str] = ()
    stage_names: Sequence[str] = ()
    """What the options `panel` and `stage` may show. A name from another family is ignored."""

    def __init__(self, run: BaseRun, view: ViewOptions, host: Host) -> None:
        self.run, self.search, self.problem, self.host = run, run.search, run.problem, host
        self.last_step, self.progress = run.trace.steps, run.progress
        self.timeline = Timeline.towards("step", view.step, self.last_step, not run.finished)
        panel = view.panel if view.panel in self.panel_names else None
        stage = view.stage if view.stage in self.stage_names else ViewOptions.stage
        self.view = replace(view, step=self.timeline.at, panel=panel, stage=stage)

    @property
    def heading(self) -> Message:
        """Names the search where its form is out of sight, as in Present or an export."""
        title: Message = self.search.full_title
        return title_with_settings(self.search) if self.names_its_settings else title

    @property
    def panel_titles(self) -> dict[str, Message]:
        return {name: PANELS[name] for name in self.panel_names}

    @property
    def stage_titles(self) -> dict[str, Message]:
        names = (ViewOptions.stage, *self.stage_names) if self.stage_names else ()
        return {name: STAGES[name] for name in names}

    @property
    def panel(self) -> str | None:
        """The lower panel that is open. Present has none unless it is asked for."""
        return self.view.panel or (
            None if self.view.present else next(iter(self.panel_names), None)
        )

    @classmethod
    def poster(cls, search: BaseAlgorithm, host: Host) -> Picture:
        """The problem before any search, for the home page."""
        return cls(family_of(search.problem.kind).preview(search), ViewOptions(), host).picture()

    def picture(self) -> Picture:
        raise NotImplementedError

    def compact_picture(self) -> Picture:
        """The picture with larger text for its size, for a comparison or a projector."""
        return self.picture()

    def sentence(self) -> Message:
        """What this step did, and why."""
        raise NotImplementedError

    def legend(self, *others: Any, whole: bool = False) -> Sequence[LegendEntry]:
        """The symbols of this and `others`. `whole` adds any that the picture explains itself."""
        return list(
            {key.symbol: key for each in (self, *others) for key in each.symbols()}.values()
        )

    def symbols(self) -> Sequence[LegendEntry]:
        """The symbols of this frame alone."""
        return ()

    def stage(self) -> Stage:
        """The large panel, for an export. Raises InputError if the view names no picture."""
        return Stage(self.picture())

    def embedded_backdrop(self) -> Picture | None:
        """SVG elements that the pictures of an export refer to."""
        return None

    def counters(self) -> Message | str:
        return ""

    def cancellation(self) -> dict[str, object]:
        """While the search is running, the options that end it at the steps already shown."""
        return {} if self.run.finished else self.ending_here()

    def ending_here(self) -> dict[str, object]:
        """The options under which the run has only the steps that it has now."""
        return {"max_steps": self.last_step} if hasattr(self.search.rules, "max_steps") else {}

    def charts(self) -> list[Chart]:
        return []

    def columns(self) -> list[Column]:
        return [(msg("Step"), None), (msg("Outcome"), 0.8)]

    def row(self) -> list[str]:
        return [str(self.view.step), str(self.sentence())]

    def can_compare_with(self, other: Any) -> bool:
        """Whether the two runs name their choices in the same way."""
        return True

    def seen_from(self, view: ViewOptions) -> "Frame":
        return type(self)(self.run, view, self.host)

    @property
    def concluded(self) -> bool:
        return self.timeline.ended

    @property
    def shows_verdict(self) -> bool:
        return self.concluded

    @property
    def key(self) -> Hashable | None:
        if self.run.prepared is not None:
            return None
        # While a worker is searching, a frame shows its progress, so it is cached for a second.
        searching = None if self.run.finished else (int(time.monotonic()), self.timeline.behind)
        return self.run.key, searching, replace(self.view, speed=ViewOptions.speed)


def title_with_settings(search: BaseAlgorithm) -> Message:
    """Its title, and each of its parameters that is not the default."""
    parameters = family_of_class(type(search.problem)).parameters
    settings = ((each, getattr(search.rules, each.name)) for each in parameters)
    changed = (
        describe_setting(o, v) for o, v in settings if v != o.default and not search.ignores(o.name)
    )
    return listed([search.full_title, *changed])


@cache
def frame_classes() -> dict[str, type[Frame]]:
    return discover(__package__, Frame, "family")


def frame_of(run: BaseRun, view: ViewOptions, host: Host) -> Frame:
    return frame_classes()[family_of_class(type(run.problem)).name](run, view, host)
