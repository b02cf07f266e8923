"""What the large panel of a path search shows, for an export."""

from typing import Protocol

from searchscope.explorer.stage import Stage
from searchscope.explorer.view import PANELS, ViewOptions
from searchscope.scenes.base import Picture
from searchscope.scenes.tree import TreeDrawing, is_top_down_tree
from solver import Audit, InputError
from solver.analysis.step import Step
from solver.problem import Path
from solver.text.messages import msg


class Viewed(Protocol):
    """What this module needs of a `PathFrame`, whose module imports this one."""

    view: ViewOptions
    step: Step
    chosen: Path | None
    auditing: bool

    @property
    def audit(self) -> Audit | None: ...
    def picture(self) -> Picture: ...
    def tree(self, large: bool) -> TreeDrawing: ...


def _picture(frame: Viewed) -> Picture | None:
    stage, audit = frame.view.stage, frame.audit
    if stage == "states":
        why = msg("The state table is not a picture. Choose a picture, or export the trace table.")
        raise InputError("stage", why)
    if frame.view.solution and not frame.chosen:
        why = msg("This run has no solution number {number:,}.", number=frame.view.solution)
        raise InputError("solution", why)
    if stage == "tree":
        return Picture("scenes/plain.html", {"tree": frame.tree(large=True)})
    if frame.auditing and not audit:
        return None
    if stage == "heuristic" and audit:
        if not audit.pairs:
            raise InputError("stage", audit.reason)
        return Picture("paths/large_plot.html", {"frame": frame})
    return frame.picture()


def stage_of(frame: Viewed) -> Stage:
    view, step, picture = frame.view, frame.step, _picture(frame)
    # A problem with no drawing of its own has the tree as its picture.
    is_tree = picture and is_top_down_tree(picture)
    notes, part, left_out = [], None, None
    if step.part is not None:
        parts = len(step.trace.events_in(step.number)) + 1
        part = msg("part {at} of {last}", at=step.part + 1, last=parts)
    if frame.audit and not is_tree:
        notes.append(frame.audit.reason)
    lit = frame.chosen if not is_tree and view.stage == "scene" else None
    if lit:
        which = msg("This is solution {number:,}, which costs {cost}.", number=view.solution)
        notes.append(which.using(cost=step.problem.show(lit.cost)))
    if frame.chosen and not lit:
        left_out = msg("A solution is lit only in the picture of the problem.")
    elif view.panel in ("tree", "states") and view.panel != view.stage:
        left_out = msg("The lower panel ({panel}) is not exported.", panel=PANELS[view.panel])
    return Stage(picture, part, notes, left_out)
