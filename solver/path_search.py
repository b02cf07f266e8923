"""Turns options into a search that is ready to run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from solver.algorithms import ALGORITHMS, Algorithm
from solver.algorithms.rules import LIMITS, PRESET, REPEATS, RULES, WEIGHT, Rules
from solver.algorithms.rules.presets import PRESETS
from solver.errors import InputError
from solver.formats.files import FOR_FILES
from solver.formats.networkx_graph import from_networkx
from solver.formats.typed import quote
from solver.options import Choice, Option, OptionName, describe_setting, parse_options
from solver.problem import Problem
from solver.problems import PROBLEMS
from solver.problems.graph import GraphProblem
from solver.text.messages import excerpt, msg
from solver.user_code.vetting import build_problem, vet

if TYPE_CHECKING:
    import networkx

Searchable: TypeAlias = "str | Problem[Any] | networkx.Graph[Any]"

ALGORITHM = Choice(
    "algorithm",
    msg("Algorithm"),
    msg("How to search."),
    choices={name: algorithm.title for name, algorithm in ALGORITHMS.items()},
)
SEARCH_OPTIONS: tuple[Option, ...] = (ALGORITHM, WEIGHT, PRESET, *RULES, *LIMITS)


def problem_class(kind: str) -> type[Problem[Any]]:
    if kind not in PROBLEMS:
        why = msg("There is no problem “{kind}”. Choose one of {known}.", kind=excerpt(kind))
        raise InputError("problem", why.using(known=", ".join(PROBLEMS)))
    return PROBLEMS[kind]


def split_options(
    kind: str, options: Mapping[str, object]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The checked values of the problem's own options, and of the search's."""
    own = problem_class(kind).options
    values = parse_options((*own, *SEARCH_OPTIONS), options)
    return {option.name: values.pop(option.name) for option in own if option.name in values}, values


def _from_networkx(graph: object, own: dict[str, Any]) -> GraphProblem:
    for name in own.keys() & {
        "example",
        "text",
        "stored",
        "direction_assumed",
        *(o.name for o in FOR_FILES),
    }:
        raise InputError(name, msg("{option} does not apply to a networkx graph.", option=name))
    plain = from_networkx(graph, own.pop("cost_attribute", None))
    return GraphProblem(plain.with_direction(own.pop("directed", None)), **own)


def prepare(problem: Searchable, options: Mapping[str, object]) -> Algorithm:
    """Check the options and set up the search."""
    if isinstance(problem, str):
        own, values = split_options(problem, options)
        problem = build_problem(problem_class(problem), own)
    elif isinstance(problem, Problem):
        problem, values = vet(problem), parse_options(SEARCH_OPTIONS, options)
    elif hasattr(problem, "is_multigraph"):
        if isinstance(goals := options.get("goal"), list | set):
            options = {**options, "goal": " ".join(quote(str(goal)) for goal in goals)}
        own, values = split_options("graph", options)
        problem = _from_networkx(problem, own)
    else:
        unknown = msg("Give a problem, the name of one, or a networkx graph, not {kind}.")
        raise InputError("problem", unknown.using(kind=type(problem).__name__))
    problem.check()
    algorithm = ALGORITHMS[values.pop("algorithm", problem.default_algorithm)]
    if why := algorithm.objection(problem):
        problem.recheck()  # A fault in a user's code may be the real cause.
        refusal = msg("{algorithm} does not suit this problem: {why}.", why=why)
        raise InputError("algorithm", refusal.using(algorithm=algorithm.title))
    search = algorithm(problem, rules_in_force(algorithm, values, problem.is_tree))
    if search.unrecorded() and "max_steps" not in values:
        # The usual limit is there to bound the record. Time bounds this search.
        search.rules = replace(search.rules, max_steps=None)
    return search


def rules_in_force(algorithm: type[Algorithm], asked: dict[str, Any], is_tree: bool) -> Rules:
    """The algorithm's defaults, then the preset's rules, then those asked for one by one."""
    rules = dict(algorithm.defaults)
    if preset := asked.pop("rules", None):
        rules |= PRESETS[preset].rules_for(algorithm.name)
    if "solutions" in asked and (algorithm.round_line or algorithm.meet_line):
        why = msg("{algorithm} search finds one solution only.", algorithm=algorithm.title)
        raise InputError("solutions", why)
    if algorithm.round_line or asked.keys() & {"max_depth", "solutions"}:
        if "repeats" in algorithm.fixed:
            why = msg("{algorithm} search cannot keep to a depth limit.", algorithm=algorithm.title)
            raise InputError("max_depth", why)
        if asked.get("repeats") in ("reached", "closed"):
            why = msg(
                "With a depth limit, deepening or several solutions, remembering states would "
                "lose paths. Use {setting}.",
                setting=OptionName("repeats=path", describe_setting(REPEATS, "path")),
            )
            raise InputError("repeats", why)
        rules["repeats"] = "path"
    if is_tree:
        rules["repeats"] = "none"
    return Rules(**{**rules, **asked, **algorithm.fixed})
