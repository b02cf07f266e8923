"""Runs on demand. The first steps are recorded here at once, and a worker does the rest."""

import threading
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, partial
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from cachetools import LRUCache, cached

from searchscope.explorer.paths.chart import Chart, frontier_chart
from searchscope.runtime.jobs import Jobs
from searchscope.runtime.workers import Unavailable, report_progress
from solver.algorithms import Algorithm
from solver.analysis.true_costs import MAX_LISTED, state_bytes
from solver.analysis.verdict import Verdict, cheapest_path, judge
from solver.audit import Audit, audit_heuristic
from solver.errors import InputError
from solver.formats.files import PATHS
from solver.formats.store import Store
from solver.path_search import prepare, problem_class, split_options
from solver.problem import Problem, Weighed
from solver.progress import watching
from solver.recording.driver import Recording, record_search
from solver.recording.events import Event
from solver.recording.path import Path
from solver.recording.recorder import NO_PARENT, Recorder
from solver.recording.trace import Trace
from solver.run import Run
from solver.text.messages import msg
from solver.user_code.vetting import build_problem

PREVIEW_STEPS = 400
PREVIEW_SECONDS = Decimal("0.05")
QUICK_STATES = 500
UNDECIDED = Verdict("stopped", msg("Still searching…"))


@dataclass(eq=False)
class LiveRun:
    """A run as far as it is known."""

    key: Hashable
    run: Run
    progress: int | None = None
    """The steps that the worker has taken, while it is still at work."""
    prepared: int | None = None
    """The percentage done, while the worker is still preparing the problem."""
    partings: dict[Hashable, int | None] = field(default_factory=dict)
    """Where it parts from each run that it has been compared with."""

    @property
    def finished(self) -> bool:
        return self.progress is None

    @cached_property
    def chart(self) -> Chart:
        return frontier_chart(self.run)

    @property
    def nbytes(self) -> int:
        trace = self.run.trace
        sample = trace.states[:: len(trace.states) // 20 + 1]
        state = sum(map(state_bytes, sample)) // len(sample)
        paths = filter(None, (self.run.verdict.path, self.run.verdict.cheaper))
        # A route comes from the worker with states of its own, and a cost beside each.
        states = len(trace.states) * (state + 16) + sum(r.moves for r in paths) * (state + 48)
        return 10_000 + trace.nbytes + states + self.run.problem.nbytes


class _NeedsWorker(Exception):
    pass


def _quick_check(problem: Problem[Any]) -> Path:
    if path := cheapest_path(problem, PREVIEW_STEPS):
        return path
    raise _NeedsWorker


def quick_to_audit(problem: Problem[Any]) -> bool:
    states = problem.all_states()
    return problem.at_least_states() > MAX_LISTED if states is None else len(states) <= QUICK_STATES


def _quick_audit(problem: Problem[Any]) -> Audit:
    if quick_to_audit(problem):
        return audit_heuristic(problem)
    raise _NeedsWorker


def prepare_worker() -> None:
    """To run this, a new worker imports all that a search needs."""


def _search_fully(search: Algorithm) -> tuple[Recording, Verdict]:
    with watching(report_progress):
        search.problem.prepare()
    recording = record_search(search, report_progress)
    return recording, judge(search, recording)


def _indexed(key: Hashable, search: Algorithm, parts: tuple[Recording, Verdict]) -> LiveRun:
    if not search.problem.is_prepared():
        raise Unavailable(msg("The pattern tables were removed while in use. Try again."))
    run = Run(search, *parts)
    run.trace.copies(search.problem.start)  # Builds the index before any visitor needs it.
    return LiveRun(key, run)


def _not_begun(key: Hashable, search: Algorithm) -> LiveRun:
    """Only the start, which cannot join the frontier until its h is known."""
    recorder = Recorder()
    recorder.add(Event.START, search.problem.start, NO_PARENT, 0, 0, 0)
    return LiveRun(key, Run(search, Recording(Trace(recorder), None, 0), UNDECIDED), 0, 0)


class Runs:
    def __init__(self, jobs: Jobs, problem_bytes: int, shared_bytes: int, store: Store) -> None:
        self._jobs, self._store = jobs, store
        self._problems: LRUCache[Hashable, Problem[Any]] = LRUCache(
            problem_bytes, lambda problem: min(problem_bytes, problem.nbytes)
        )
        self._lock = threading.Condition()
        self._problem = cached(self._problems, condition=self._lock)(self._build_problem)
        self._shared: WeakSet[Weighed] = WeakSet()
        self._shared_bytes = shared_bytes
        self._previewing: WeakValueDictionary[Hashable, threading.Condition] = WeakValueDictionary()

    def _build_problem(self, kind: str, values: frozenset[tuple[str, Any]]) -> Problem[Any]:
        for name in dict(values).keys() & {option.name for option in PATHS}:
            raise InputError(name, msg("A link cannot name a file. Upload it instead."))
        with self._store.in_use():
            problem = build_problem(problem_class(kind), dict(values))
        if problem.shared:
            self._make_room_for(problem.shared)
        return problem

    def _make_room_for(self, shared: Weighed) -> None:
        """A stored graph lives as long as any problem or run on it, so those must go to free it."""
        with self._lock:
            others = 0 if shared in self._shared else sum(each.nbytes for each in self._shared)
            if others and others + shared.nbytes > self._shared_bytes:
                self._problems.clear()
                self._jobs.forget_all()
                self._shared.clear()
            self._shared.add(shared)

    def search(self, kind: str, options: Mapping[str, str]) -> tuple[Hashable, Algorithm]:
        """The search that the options describe, and a key that equal searches share."""
        own, rest = split_options(kind, options)
        values = frozenset(own.items())
        search = prepare(self._problem(kind, values), rest)
        return (kind, values, search.name, search.rules), search

    def problem(self, kind: str, options: Mapping[str, str]) -> Problem[Any]:
        """The problem that the options describe. The search's options are checked too."""
        return self.search(kind, options)[1].problem

    def get(self, kind: str, options: Mapping[str, str], wait: float = 0) -> LiveRun:
        """The run, or its first steps if a worker does not finish it within `wait` seconds."""
        key, search = self.search(kind, options)
        known = self.begin(key, search)
        if known.finished:
            return known
        job = self._jobs.start(key, partial(_search_fully, search), partial(_indexed, key, search))
        # A page should not sit blank when it has a progress bar to show.
        if finished := job.result(wait if known.prepared is None else min(wait, 1)):
            return finished
        if known.prepared is not None:
            return replace(known, prepared=min(job.progress, 100))
        return replace(known, progress=max(job.progress, known.run.trace.steps))

    def begin(self, key: Hashable, search: Algorithm) -> LiveRun:
        """As much of a run as there is without asking a worker."""
        if known := self._recall(key):
            return known
        with self._lock:
            turn = self._previewing.setdefault(key, threading.Condition())
        with turn:  # Visitors who arrive together wait for one of them to search.
            return self._recall(key) or self._preview(key, search)

    def _recall(self, key: Hashable) -> LiveRun | None:
        known: LiveRun | None = self._jobs.recall(key) or self._jobs.recall(("preview", key))
        return known

    def _preview(self, key: Hashable, search: Algorithm) -> LiveRun:
        if not search.problem.is_prepared():
            return _not_begun(key, search)
        rules = search.rules
        max_steps = PREVIEW_STEPS if rules.max_steps is None else rules.max_steps
        brief = replace(
            rules,
            max_steps=min(max_steps, PREVIEW_STEPS),
            max_seconds=min(rules.max_seconds, PREVIEW_SECONDS),
        )
        recording = record_search(type(search)(search.problem, brief))
        try:
            limit = recording.stopped_by
            if limit and getattr(brief, limit, None) != getattr(rules, limit, None):
                raise _NeedsWorker
            verdict = judge(search, recording, _quick_check, _quick_audit)
            live = LiveRun(key, Run(search, recording, verdict))
            self._jobs.keep(key, live)
        except _NeedsWorker:
            live = LiveRun(key, Run(search, recording, UNDECIDED), recording.trace.steps)
            self._jobs.keep(("preview", key), live)
        return live
