"""The rows of the panels beside the picture. Each is a window of fixed size on the search."""

import math
from typing import NamedTuple

import numpy as np

from searchscope.explorer.paths.narration import outcome
from searchscope.scenes.base import Scene
from solver.algorithms import Evaluation
from solver.algorithms.pseudocode import pseudocode
from solver.analysis.step import Step
from solver.problem import Path
from solver.recording import NEW_NODES, Event, Node
from solver.text.code import Line
from solver.text.messages import Message, excerpt, msg

FRONTIER_ROWS, FRONTIER_CHARACTERS = 12, 29
ORDER_CHIPS = 24
SOLUTION_ROWS = 30
MAX_TABLE_ROWS = 54
FIRST_ROWS, MAX_FOLLOWED, MAX_LEVELS = 8, 20, 40


class FrontierRow(NamedTuple):
    node: Node
    key: str
    label: str
    via: str
    g: str
    h: str
    f: str
    priority: str
    """The value by which the frontier is ordered. It is empty in a queue or a stack."""
    stale: bool
    backward: bool


class SuccessorRow(NamedTuple):
    key: str
    label: str
    outcome: Message
    kept: bool


class SolutionRow(NamedTuple):
    number: int
    label: str | Message
    cost: str


class Page(NamedTuple):
    number: int
    last: int
    indices: range


class Chip(NamedTuple):
    step: int
    key: str
    label: str


def frontier_rows(step: Step, scene: Scene) -> list[FrontierRow]:
    trace, problem, rows = step.trace, step.problem, []
    search, nodes = step.search, step.frontier(FRONTIER_ROWS)
    costs = list(zip(trace.g[nodes].tolist(), trace.h[nodes].tolist(), strict=True))
    # Show enough decimal places that rows look tied only if they are tied.
    show = problem.show_apart(*(search.f_in_units(g, h) for g, h in costs))
    for node, (g, h) in zip(nodes, costs, strict=True):
        state, parent = trace.states[node], step.parent_state(node)
        path = scene.path_label(trace, node) if step.search.rules.solutions else None
        rows.append(
            FrontierRow(
                node,
                scene.key(state),
                path or problem.label(state),
                "" if path or parent is None else scene.via(parent, state),
                show(g),
                show(h),
                show(search.f_in_units(g, h) if search.evaluation == Evaluation.F else g + h),
                f"{search.evaluation} {show(search.f_in_units(g, h))}" if search.ranked else "",
                step.is_stale(node),
                bool(trace.backward[node]),
            )
        )
    return rows


def has_room_for_via(rows: list[FrontierRow], informed: bool) -> bool:
    """Whether the table can have that column without breaking a word."""
    columns = zip(*((r.label, r.via, r.g, *(r.h, r.f) * informed) for r in rows), strict=True)
    widths = [max(map(len, " ".join(column).split()), default=0) for column in columns]
    return any(row.via for row in rows) and sum(widths) <= FRONTIER_CHARACTERS


def successor_rows(step: Step, scene: Scene) -> list[SuccessorRow]:
    return [
        SuccessorRow(
            scene.key(successor.state),
            scene.move_label(step.state, successor.state),
            outcome(step, successor),
            successor.event in NEW_NODES,
        )
        for successor in step.successors
    ]


def solution_page(found: int, asked: int | None, chosen: int | None) -> Page:
    """The page that was asked for, or else the chosen solution's, or else the last."""
    last = max(1, math.ceil(found / SOLUTION_ROWS))
    number = min(asked or (math.ceil(chosen / SOLUTION_ROWS) if chosen else last), last)
    return Page(number, last, range(found)[(number - 1) * SOLUTION_ROWS : number * SOLUTION_ROWS])


def solution_rows(step: Step, scene: Scene, indices: range) -> list[SolutionRow]:
    trace, rows = step.trace, []
    for index in indices:
        found_at, node, _ = trace.solutions[index]
        label = scene.path_label(trace, node) or msg("found at step {step:,}", step=found_at)
        rows.append(SolutionRow(index + 1, label, step.problem.show(trace.g[node])))
    return rows


def order_chips(step: Step, scene: Scene) -> list[Chip]:
    """The latest expansions, oldest first."""
    trace, chips = step.trace, []
    expanded = step.expansions
    for number in trace.expansions[max(0, expanded - ORDER_CHIPS) : expanded].tolist():
        state = trace.states[trace.taken[number]]
        chips.append(Chip(number, scene.key(state), excerpt(step.problem.label(state), 28)))
    return chips


def move_chips(path: Path, at: int, scene: Scene) -> list[Chip]:
    states = path.states
    return [
        Chip(move, scene.key(states[move]), excerpt(scene.move_label(*states[move - 1 : move + 1])))
        for move in range(max(1, at - ORDER_CHIPS + 1), at + 1)
    ]


def code_lines(step: Step) -> list[Line]:
    """Each line of pseudocode, and whether it acted. In a part of a step, just one line does."""
    lines = pseudocode(step.search)
    happened = set(step.events.tolist()) if step.part is None else {*step.events[-1:].tolist()}
    lit = [line for line in lines if not happened.isdisjoint(line.events)]
    if step.part == 0:
        lit = [line for line in lines if step.event in line.events][:1]
    elif step.part == 1:
        passed = [line for line in lines if line.tests] if step.event == Event.EXPAND else []
        lit = (passed or lit)[-1:]
    elif step.number and step.just_met:
        lit = [*lit, lines[-1]] if step.part is None else lines[-1:]
    return [Line(line.indent, line.text, line in lit) for line in lines]


class StateTable(NamedTuple):
    rows: list[Node]
    followed: list[Node]
    """From the chosen row back towards the start."""
    level_starts: list[Node]
    """Empty unless the rows are in order of depth, as breadth-first search leaves them."""


def state_table(step: Step, chosen: Node | None) -> StateTable:
    trace, nodes = step.trace, range(step.root, step.nodes)
    followed = trace.path(
        chosen if chosen and chosen in nodes else step.node_in_focus, MAX_FOLLOWED
    )
    if chosen == 0:
        followed = [step.root]
    rows = {*nodes[:FIRST_ROWS], *followed}
    for node in reversed(nodes):
        if len(rows) == MAX_TABLE_ROWS:
            break
        rows.add(node)
    rises = np.diff(trace.depth[nodes.start : nodes.stop], prepend=-1)
    starts = [] if (rises < 0).any() else (np.flatnonzero(rises) + nodes.start).tolist()
    return StateTable(sorted(rows), followed[::-1], starts[:MAX_LEVELS])
