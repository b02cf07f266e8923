"""One call of a student's function, and all that could be seen of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any

from solver.own_search.faults import Fault, Kind, fault_of, where
from solver.own_search.guard import Allowance, Limit, Place
from solver.own_search.loading import Code
from solver.own_search.probe import Atlas, Probe
from solver.own_search.returns import BadPath, read_path
from solver.problem import Path, Problem
from solver.text.messages import msg, sentences

MAX_SITES = 6

Site = tuple[Place, ...]
"""The line that asked for successors, and the line that called its function."""


@dataclass
class Observation:
    order: list[Any] = field(default_factory=list)
    """The state of each request for successors."""
    sites: list[Site] = field(default_factory=list)
    path: Path | None = None
    fault: Fault | None = None
    """Why there is neither a path nor a claim that none exists."""
    returned_at: Place | None = None
    output: str = ""
    most_goal_tests: int = 0
    """Of any one state."""
    most_lines: int = 0
    """Between two requests."""

    def asked_at(self, request: int) -> Place | None:
        return next(iter(self.sites[request]), None)

    def without_extras(self) -> Iterator[tuple[Sequence[Site], list[Any]]]:
        """The order without the requests of some lines, which may only print or look up a cost.

        Gives the sites left out, fewest first, and the requests that remain.
        """
        sites = list(dict.fromkeys(self.sites))
        count = len(sites)
        for size in range(1, count + 1) if count <= MAX_SITES else (1, count - 1, count):
            for extras in combinations(sites, size):
                requests = zip(self.order, self.sites, strict=True)
                yield extras, [state for state, site in requests if site not in extras]


def observe(code: Code, problem: Problem[Any], informed: bool, allowance: Allowance) -> Observation:
    seen, guard, atlas = Observation(), code.guard, Atlas(problem)
    known_sites: dict[Any, Site] = {}

    def on_request(state: Any) -> None:
        guard.count_request()
        key = tuple((f.f_code.co_filename, f.f_lineno) for f in islice(guard.own_frames(), 2))
        if key not in known_sites:
            known_sites[key] = tuple(Place(*place) for place in key)
        seen.sites.append(known_sites[key])
        seen.order.append(state)

    probe = Probe(atlas, on_request)
    try:
        with guard.running(allowance):
            value = code.call(probe, informed)
            seen.returned_at = guard.returned_at
            if guard.reached:  # The code caught the stop, and returned.
                guard.stop(Limit.LINES)
            seen.path = read_path(atlas, value, probe._style)
    except BadPath as bad:
        line = msg("It returned at {where}.", where=where(seen.returned_at))
        seen.fault = Fault(Kind.BAD_PATH, sentences(bad.why, line), seen.returned_at)
    except BaseException as error:
        seen.fault = fault_of(error, guard)
    seen.output, seen.most_lines = guard.output.take(), guard.most_lines
    seen.most_goal_tests = max(probe._goal_tests.values(), default=0)
    return seen
