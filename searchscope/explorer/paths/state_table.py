"""What a search stores: a row for each node, with its state and the row of its parent."""

from dataclasses import dataclass

import numpy as np

from solver.analysis.step import Step
from solver.recording.recorder import Node

MAX_ROWS = 54
FIRST_ROWS, MAX_FOLLOWED, MAX_LEVELS = 8, 20, 40


@dataclass(frozen=True)
class StateTable:
    rows: list[Node]
    followed: list[Node]
    """From the chosen row back towards the start."""
    level_starts: list[Node]
    """Empty unless the rows are in order of depth, as breadth-first search leaves them."""


def state_table(step: Step, chosen: Node | None) -> StateTable:
    trace, nodes = step.trace, range(step.root, step.nodes)
    followed = trace.nodes_to(
        chosen if chosen and chosen in nodes else step.node_in_focus, MAX_FOLLOWED
    )
    if chosen == 0:
        followed = [step.root]
    rows = {*nodes[:FIRST_ROWS], *followed}
    for node in reversed(nodes):
        if len(rows) == MAX_ROWS:
            break
        rows.add(node)
    rises = np.diff(trace.depth[nodes.start : nodes.stop], prepend=-1)
    starts = [] if (rises < 0).any() else (np.flatnonzero(rises) + nodes.start).tolist()
    return StateTable(sorted(rows), followed[::-1], starts[:MAX_LEVELS])
