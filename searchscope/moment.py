"""One moment of a run as the page shows it: a step of the search, or a move of its solution."""

from dataclasses import dataclass, replace
from functools import cached_property

from searchscope import panels
from searchscope.narration import narrate
from searchscope.runs import LiveRun
from searchscope.scenes import scene_for
from searchscope.scenes.base import Picture, Scene, Shot
from searchscope.scenes.tree import TreeDrawing, draw_tree
from searchscope.view import View
from solver.frame import Frame
from solver.messages import Message, excerpt, msg
from solver.pseudocode import Line


@dataclass(frozen=True)
class Timeline:
    """What the controls move along. `axis` is the URL option that they change."""

    axis: str
    at: int
    last: int
    open_ended: bool = False
    """Whether more is still being worked out."""

    @property
    def ended(self) -> bool:
        return self.at == self.last and not self.open_ended


class Moment:
    def __init__(self, live: LiveRun, view: View) -> None:
        self.live, self.run = live, live.run
        self.problem, self.search = self.run.problem, self.run.search
        self.scene = scene_for(self.problem)
        steps, route = self.run.trace.steps, self.run.verdict.route
        self.route = route if view.move is not None else None
        """The solution, while it is being replayed."""
        if self.route:
            self.timeline = Timeline(
                "move", min(view.move or 0, self.route.moves), self.route.moves
            )
            self.view = replace(view, step=steps, move=self.timeline.at)
        else:
            self.timeline = Timeline("step", min(view.step, steps), steps, not live.finished)
            self.view = replace(view, step=self.timeline.at, move=None)
        self.frame = Frame(self.run, self.view.step)

    def ahead(self, by: int) -> View:
        return replace(self.view, **{self.timeline.axis: self.timeline.at + by})  # type: ignore[arg-type]

    @property
    def concluded(self) -> bool:
        return self.live.finished and self.frame.is_last

    @cached_property
    def shot(self) -> Shot:
        length, route = self.scene.trail_length, self.run.verdict.route
        if self.route:
            return Shot.of_route(self.route, self.timeline.at, length)
        if self.concluded and route:
            return Shot.of_route(route, route.moves, length, self.frame)
        return Shot.of_frame(self.frame, length)

    def picture(self) -> Picture:
        picture = self.scene.draw(self.shot)
        if type(self.scene) is Scene and not self.route:
            return Picture(picture.template, {"tree": self.tree(large=True)})
        return picture

    def tree(self, large: bool) -> TreeDrawing:
        return draw_tree(self.frame, self.scene, large)

    def sentence(self) -> Message:
        if not self.route:
            return narrate(self.frame)
        shot, label = self.shot, self.problem.label
        if not shot.depth:
            return msg("The solution starts at **{state}**.", state=excerpt(label(shot.state)))
        return msg(
            "Move {move:,}: {action}. The cost so far is **{cost}**.",
            move=shot.depth,
            action=self.scene.tell_move(*shot.trail[-2:]),
            cost=self.problem.show(shot.g),
        )

    def moves(self) -> list[panels.Chip]:
        """The latest moves of the replay."""
        states, at = self.route.states if self.route else [], self.timeline.at
        return [
            panels.Chip(
                move,
                self.scene.key(states[move]),
                excerpt(self.scene.move_label(states[move - 1], states[move]), 24),
            )
            for move in range(max(1, at - panels.ORDER_CHIPS + 1), at + 1)
        ]

    def frontier(self) -> list[panels.FrontierRow]:
        return panels.frontier_rows(self.frame, self.scene)

    def successors(self) -> list[panels.SuccessorRow]:
        return panels.successor_rows(self.frame, self.scene)

    def order(self) -> list[panels.Chip]:
        return panels.order_chips(self.frame, self.scene)

    def code(self) -> list[tuple[Line, bool]]:
        return panels.code_lines(self.frame)
