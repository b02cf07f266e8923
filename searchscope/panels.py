"""The rows of the panels beside the picture. Each is a window of fixed size on the search."""

from dataclasses import dataclass

from searchscope.narration import fate
from searchscope.scenes.base import Scene
from solver.events import NEW_NODES
from solver.frame import Frame
from solver.messages import Message, excerpt
from solver.pseudocode import Line, pseudocode
from solver.record import Node

FRONTIER_ROWS = 12
ORDER_CHIPS = 24


@dataclass(frozen=True)
class FrontierRow:
    node: Node
    key: str
    label: str
    via: str
    g: str
    h: str
    f: str
    stale: bool
    new: bool


@dataclass(frozen=True)
class SuccessorRow:
    key: str
    label: str
    fate: Message
    kept: bool


@dataclass(frozen=True)
class Chip:
    step: int
    key: str
    label: str


def frontier_rows(frame: Frame, scene: Scene) -> list[FrontierRow]:
    trace, problem, rows = frame.trace, frame.problem, []
    for node in frame.frontier(FRONTIER_ROWS):
        state, parent = trace.states[node], frame.parent_state(node)
        g, h = int(trace.g[node]), int(trace.h[node])
        rows.append(
            FrontierRow(
                node,
                scene.key(state),
                problem.label(state),
                "" if parent is None else scene.via(parent, state),
                problem.show(g),
                problem.show(h),
                frame.search.show_f(g, h) if frame.search.f_name == "f" else problem.show(g + h),
                frame.is_stale(node),
                node in trace.new_nodes(frame.step),
            )
        )
    return rows


def successor_rows(frame: Frame, scene: Scene) -> list[SuccessorRow]:
    return [
        SuccessorRow(
            scene.key(successor.state),
            scene.move_label(frame.state, successor.state),
            fate(frame, successor),
            successor.event in NEW_NODES,
        )
        for successor in frame.successors
    ]


def order_chips(frame: Frame, scene: Scene) -> list[Chip]:
    """The latest expansions, oldest first."""
    trace, chips = frame.trace, []
    expanded = int(trace.expanded_by[frame.step])
    for step in trace.expansions[max(0, expanded - ORDER_CHIPS) : expanded].tolist():
        state = trace.states[trace.taken[step]]
        chips.append(Chip(step, scene.key(state), excerpt(frame.problem.label(state), 24)))
    return chips


def code_lines(frame: Frame) -> list[tuple[Line, bool]]:
    """Each line of pseudocode, and whether it ran in this step."""
    happened = set(frame.trace.events_in(frame.step).tolist())
    return [(line, not happened.isdisjoint(line.events)) for line in pseudocode(frame.search)]
