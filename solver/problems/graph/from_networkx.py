"""Makes a problem of a networkx graph that is given in Python."""

from collections.abc import Mapping
from typing import Any

from solver.errors import InputError
from solver.formats.files import FOR_FILES
from solver.formats.networkx_graph import from_networkx
from solver.formats.typed import quote
from solver.problems.graph.problem import GraphProblem
from solver.text.messages import msg

_OTHER_SOURCES = {"example", "text", "stored", "direction_assumed", *(o.name for o in FOR_FILES)}


def with_goals_as_text(options: Mapping[str, object]) -> Mapping[str, object]:
    if isinstance(goals := options.get("goal"), list | set):
        return {**options, "goal": " ".join(quote(str(goal)) for goal in goals)}
    return options


def problem_from_networkx(graph: object, values: dict[str, Any]) -> GraphProblem:
    if name := min(values.keys() & _OTHER_SOURCES, default=None):
        raise InputError(name, msg("{option} does not apply to a networkx graph.", option=name))
    plain = from_networkx(graph, values.pop("cost_attribute", None))
    return GraphProblem(plain.with_direction(values.pop("directed", None)), **values)
