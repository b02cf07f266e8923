"""What a constraint search writes as it runs, and the trace that this leaves.

A step's record names the step that it builds on. The domains at a step come from the removals of
the records on that chain, so showing a step costs the same in a search of any length.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from enum import IntEnum
from struct import pack
from typing import NamedTuple

import numpy as np

from solver.constraints.domains import Assignment, Domain
from solver.constraints.network import Arc
from solver.memory import limit
from solver.recording import Limit
from solver.running.budget import Budget, LimitReached

ROOT = 0
"""Step 0."""
NONE = -1
MAX_BYTES = limit(300_000_000, in_a_browser=80_000_000)
_BATCH = 4096


class Event(IntEnum):
    START = 0
    RESTRICT = 1
    """The constraints on single variables are applied."""
    PROPAGATE = 2
    """Every arc is made consistent before backtracking begins."""
    ASSIGN = 3
    REFUTED = 4
    """An assignment after which inference empties a domain."""
    SOLUTION = 5
    """The assignment that completes a solution."""
    DEAD_END = 6
    """The next variable has no legal value."""
    BACKTRACK = 7
    """All of a variable's legal values have been tried."""
    REVISE = 8
    REPAIR = 9

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


ASSIGNMENTS = (Event.ASSIGN, Event.REFUTED, Event.SOLUTION)


class Record(NamedTuple):
    step: int
    event: Event
    parent: int
    variable: int
    value: int
    removals: range
    revisions: range


class Revision(NamedTuple):
    """One arc that AC-3 took. Its queue is a slice of the trace's `enqueued`."""

    place: int
    tail_before: int
    tail: int
    removals_end: int


class Trace:
    abridgement = None
    _FIELDS = 6

    def __init__(self) -> None:
        self.records = array("i", (Event.START, NONE, NONE, NONE, 0, 0))
        """For each step: event, parent, variable, value, and the ends of its two ranges."""
        self.removals: list[int] = []
        """For each removal: the number of its arc, and the values."""
        self.enqueued, self.revisions = array("i"), array("i")
        self.assigned_at = self.dead_ends_at = self.solved_at = array("i")
        self.first_assignment: Assignment = []
        """Where min-conflicts began."""
        self.conflicts = array("i")
        """At each step of min-conflicts."""
        self.repairs: dict[int, array[int]] = {}
        """For each variable, the steps at which min-conflicts chose it."""
        self.stopped_by: Limit | None = None
        self.seconds = 0.0

    @property
    def steps(self) -> int:
        return len(self.records) // self._FIELDS - 1

    @property
    def nbytes(self) -> int:
        lengths = len(self.records) + len(self.enqueued) + len(self.revisions) + 3 * self.steps
        return 4 * lengths + 25 * len(self.removals)

    def removal(self, number: int) -> tuple[int, Domain]:
        return self.removals[2 * number], self.removals[2 * number + 1]

    def steps_with(self, *events: Event) -> "array[int]":
        found = np.flatnonzero(np.isin(self.records[:: self._FIELDS], events))
        return array("i", found.astype(np.intc).tobytes())

    def record(self, step: int) -> Record:
        first = step * self._FIELDS
        event, parent, variable, value, *ends = self.records[first : first + self._FIELDS]
        starts = self.records[first - 2 : first] if step else ends
        return Record(step, Event(event), parent, variable, value, *map(range, starts, ends))

    def chain(self, step: int) -> list[Record]:
        """The records that a step builds on, from step 0, and then its own."""
        records = [self.record(step)]
        while records[-1].parent != NONE:
            records.append(self.record(records[-1].parent))
        return records[::-1]

    def assignment(self, step: int) -> dict[int, int]:
        """The values in force after a step. It is much faster than going through `chain`."""
        if self.first_assignment:
            values = {variable: value or 0 for variable, value in enumerate(self.first_assignment)}
            for variable, steps in self.repairs.items():
                if done := bisect_right(steps, step):
                    values[variable] = self.record(steps[done - 1]).value
            return values
        values = {}
        while step != ROOT:
            first = step * self._FIELDS
            _, step, variable, value = self.records[first : first + 4]
            if value != NONE:
                values[variable] = value
        return values

    def all_records(self) -> Iterator[Record]:
        return map(self.record, range(1, self.steps + 1))

    def revision(self, number: int) -> Revision:
        return Revision(*self.revisions[4 * number : 4 * number + 4])

    def arc_revised(self, revision: int) -> int:
        return self.enqueued[self.revision(revision).place]

    def first_part(self, step: int) -> int:
        """A step's parts are its assignment, and then each revision. They count from the start."""
        return step + (self.record(step - 1).revisions.stop if step else 0)

    def locate_part(self, part: int) -> tuple[int, int]:
        """The step that has this part, and how many of its revisions are done by then."""
        step = bisect_right(range(self.steps + 1), part, key=self.first_part) - 1
        return step, part - self.first_part(step)


class Log:
    def __init__(self, budget: Budget) -> None:
        self.trace, self._budget, self.check_time = Trace(), budget, budget.check_time
        self._removals, self.removed = self.trace.removals, self.trace.removals.extend
        """Takes an arc's number and the values that it removed, as a pair."""
        self._revisions = 0
        self._latest: list[int] = []
        """Records that are not yet in the trace. An array is slow to take ints one by one."""

    def _store(self) -> None:
        self.trace.records.frombytes(pack(f"{len(self._latest)}i", *self._latest))
        self._latest.clear()

    def check_limits(self) -> None:
        self.check_time()
        if self.trace.nbytes > MAX_BYTES:
            raise LimitReached(Limit.MEMORY)

    def step(self, event: Event, parent: int, variable: int = NONE, value: int = NONE) -> int:
        """Ends a step, which gets the removals and revisions since the last. Gives its number."""
        if len(self._latest) > _BATCH:
            self._store()
            self.check_limits()
        step = self._budget.take_step()
        self._latest += (event, parent, variable, value, len(self._removals) // 2, self._revisions)
        return step

    def revised(self, queue: "ArcQueue") -> None:
        trace = self.trace
        tails = queue.tail_before, len(trace.enqueued)
        trace.revisions.extend((queue.place, *tails, len(trace.removals) // 2))
        self._revisions += 1

    def started_from(self, assignment: Assignment, conflicts: int) -> None:
        self.trace.first_assignment = assignment.copy()
        self.trace.conflicts.append(conflicts)

    def repaired(self, variable: int, value: int, conflicts: int) -> None:
        step = self.step(Event.REPAIR, ROOT, variable, value)
        self.trace.repairs.setdefault(variable, array("i")).append(step)
        self.trace.conflicts.append(conflicts)

    def finish(self) -> Trace:
        self._store()
        trace = self.trace
        trace.stopped_by, trace.seconds = self._budget.stopped_by, self._budget.seconds
        trace.assigned_at = trace.steps_with(*ASSIGNMENTS, Event.REPAIR)
        trace.dead_ends_at = trace.steps_with(Event.REFUTED, Event.DEAD_END)
        trace.solved_at = trace.steps_with(Event.SOLUTION)
        if trace.conflicts and not trace.conflicts[-1]:
            trace.solved_at.append(trace.steps)
        return trace


class ArcQueue:
    """First in, first out, and an arc waits in it at most once. The trace keeps all that enter."""

    def __init__(self, log: Log, arcs: Iterable[Arc]) -> None:
        self._enqueued = log.trace.enqueued
        self._waiting: dict[int, Arc] = {}
        self.place = self.tail_before = len(self._enqueued) - 1
        """Where the arc that was taken last is in `enqueued`, and where the queue ended then."""
        for arc in arcs:
            self.add(arc)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, arc: Arc) -> None:
        if arc.number not in self._waiting:
            self._waiting[arc.number] = arc
            self._enqueued.append(arc.number)

    def pop(self) -> Arc:
        self.place, self.tail_before = self.place + 1, len(self._enqueued)
        return self._waiting.pop(self._enqueued[self.place])
