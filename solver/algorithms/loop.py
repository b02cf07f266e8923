"""The one search loop."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from solver.algorithms.frontiers import Frontier
from solver.algorithms.repeats import Repeats
from solver.recording.events import Event
from solver.recording.recorder import NO_PARENT, Node, Recorder

Limit = Callable[[Any, int, int], Event | None]
"""Given a successor's state, depth and g, says why it is out of bounds, if it is."""

START, EXPAND, GOAL, ADD, FOUND = Event.START, Event.EXPAND, Event.GOAL, Event.ADD, Event.FOUND


@dataclass(frozen=True)
class Space:
    """A problem as the rules present it to the loop."""

    starts: Iterable[Any]
    moves: Callable[[Any], Iterable[tuple[Any, int]]]
    is_goal: Callable[[Any], bool]
    h: Callable[[Any], int]
    out_of_bounds: Limit | None
    test_early: bool
    """Test for the goal when a node is generated, not when it is taken."""
    solutions_wanted: float = 1


def explore(
    space: Space, frontier: Frontier, repeats: Repeats, recorder: Recorder
) -> Iterator[None]:
    """Search, writing what happens in the record. Pauses (yields) before each step."""
    moves, is_goal, h, out_of_bounds = space.moves, space.is_goal, space.h, space.out_of_bounds
    test_early, report = space.test_early, recorder.events.append
    recorder.waiting = frontier.in_order

    for start in space.starts:
        root = recorder.add(START, start, NO_PARENT, 0, 0, h(start))
        repeats.remember(start, 0)
        frontier.add([root])
        if test_early and is_goal(start):
            recorder.solved(root)
            return

    while frontier:
        yield
        node = frontier.take()
        recorder.taken.append(node)
        state, cost_so_far = recorder.states[node], recorder.g[node]

        if discard := repeats.on_take(node, state, cost_so_far):
            report(discard)
            continue
        if not test_early and is_goal(state):
            report(GOAL)
            if recorder.solved(node) >= space.solutions_wanted:
                return
            continue

        report(EXPAND)
        children: list[Node] = []
        depth = recorder.depth[node] + 1
        for successor, cost in moves(state):
            g = cost_so_far + cost
            if repeat := repeats.on_generate(successor, g):
                report(repeat)
            elif out_of_bounds and (cut := out_of_bounds(successor, depth, g)):
                report(cut)
            elif test_early and is_goal(successor):
                goal = recorder.add(FOUND, successor, node, depth, g, h(successor))
                if recorder.solved(goal) >= space.solutions_wanted:
                    frontier.add(children)
                    return
            else:
                repeats.remember(successor, g)
                children.append(recorder.add(ADD, successor, node, depth, g, h(successor)))
        frontier.add(children)
