"""What the large panel of a path search shows, for an export."""

from __future__ import annotations

from typing import TYPE_CHECKING

from searchscope.explorer.stage import Stage
from searchscope.explorer.view import PANELS
from searchscope.scenes.base import Picture
from solver import InputError
from solver.text.messages import Message, msg

if TYPE_CHECKING:
    from searchscope.explorer.paths.frame import PathFrame


def _picture(frame: PathFrame) -> Picture | None:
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


def _scene_contents(frame: PathFrame) -> list[Message]:
    contents = [msg("the replay of the solution") if frame.path else msg("the picture")]
    if frame.chosen:
        contents.append(msg("solution {number:,} lit", number=frame.view.solution))
    if frame.auditing:
        contents.append(msg("the check of the heuristic"))
    return contents


def stage_of(frame: PathFrame) -> Stage:
    view, step, picture = frame.view, frame.step, _picture(frame)
    # A problem with no drawing of its own has the tree as its picture.
    is_tree = picture and picture.template == "scenes/plain.html" and "tree" in picture.values
    part = finding = left_out = None
    if is_tree:
        contents = [msg("the search tree"), *[msg("its skipped repeats")] * view.skipped]
    elif view.stage == "heuristic":
        contents = [msg("the plot of h against the true cost")]
    else:
        contents = _scene_contents(frame)
    if step.part is not None:
        parts = len(step.trace.events_in(step.number)) + 1
        part = msg("part {at} of {last}", at=step.part + 1, last=parts)
    if not is_tree and frame.audit:
        finding = frame.audit.reason
    if frame.chosen and (is_tree or view.stage == "heuristic"):
        left_out = msg("A solution is lit only in the picture of the problem.")
    elif view.panel in ("tree", "states") and view.panel != view.stage:
        left_out = msg("The lower panel ({panel}) is not exported.", panel=PANELS[view.panel])
    return Stage(picture, contents, part, finding, left_out)
