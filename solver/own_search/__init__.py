"""Watches and tests a student's own search. The code runs with the user's own rights.

A function is called in this process. A file, given as FILE:FUNCTION, runs in a process of its own,
so that even code that is stuck in one long call can be stopped.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from solver.algorithms import ALGORITHMS, Algorithm
from solver.algorithms.rules.options import PRESET, RULES
from solver.errors import InputError
from solver.family import prepare
from solver.options import Choice, parse_options, spell
from solver.own_search.faults import NotLoaded
from solver.own_search.guard import Listener
from solver.own_search.loading import Function, split_address
from solver.own_search.observation import Observation
from solver.own_search.process import Ended, in_a_process
from solver.own_search.testing.judging import IF_WORSE, Judge
from solver.own_search.testing.report import Failure, Report
from solver.own_search.testing.tester import try_graphs
from solver.own_search.watching import Watched, watch
from solver.path_search import PATH_SEARCH
from solver.run import Run
from solver.teaching.check import Check
from solver.text.messages import msg

ALGORITHM = Choice(
    "algorithm",
    msg("Algorithm"),
    msg("The algorithm that the code is meant to be."),
    choices={name: ALGORITHMS[name].title for name in IF_WORSE},
)
ESTIMATES = Choice(
    "estimates",
    msg("Estimates"),
    msg("The heuristics that the code must cope with."),
    "consistent",
    choices={"consistent": msg("Consistent"), "admissible": msg("Admissible")},
)
TEST_OPTIONS = ALGORITHM, PRESET, *RULES, ESTIMATES


def read_test_options(options: Mapping[str, object]) -> tuple[Judge, str]:
    values = parse_options(TEST_OPTIONS, options)
    if ALGORITHM.name not in values:
        raise ALGORITHM.refuse("")
    estimates = values.pop(ESTIMATES.name, ESTIMATES.default)
    judge = Judge(values.pop(ALGORITHM.name), values)
    PATH_SEARCH.rules_for(judge.searcher, values, None)  # Refuses rules that do not go together.
    return judge, estimates


def test_code(code: str | Function, algorithm: str, **options: object) -> Report:
    """Try a search on seeded graphs, and shrink a failure. The options are those of the command.

    >>> test_code(lambda problem: None, "bfs").result()["failure"]["kind"]
    'missed'
    """
    work = partial(try_graphs, code, *read_test_options({"algorithm": algorithm, **options}))
    if not isinstance(code, str):
        return work()
    split_address(code)
    try:
        return in_a_process(work)
    except Ended as ended:
        if "graph" not in ended.news:
            raise NotLoaded(ended.fault) from None
        text, nodes = ended.news["graph"]
        return Report(ended.news["tried"], failure=Failure(text, nodes, ended.fault, Observation()))


test_code.__test__ = False  # type: ignore[attr-defined]  # An autograder may import it into pytest.


def _watch(
    code: str | Function, search: Algorithm, asked: dict[str, str], listener: Listener | None = None
) -> Watched:
    return watch(code, Run.of(search), asked, listener)


def check_code(code: str | Function, problem: Any, /, **options: object) -> Watched:
    """Run a search on a problem, and check its order. The rest is as for `solver.solve`."""
    search = prepare(problem, options)
    if not isinstance(search, Algorithm):
        raise InputError("problem", msg("Your own code can search only for a path."))
    work = partial(_watch, code, search, {name: spell(value) for name, value in options.items()})
    # Another process may be unable to import a problem object's class, as it is from a notebook.
    if not (isinstance(code, str) and isinstance(problem, str)):
        return work()
    split_address(code)
    try:
        return in_a_process(work)
    except Ended as ended:
        return Watched(Check(False, ended.fault.why, [], 0), Observation(fault=ended.fault))
