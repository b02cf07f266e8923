"""A graph is drawn with labels if it is small, and as a street map if it is large."""

from searchscope.scenes.base import Scene
from searchscope.scenes.graph.labelled import GraphScene, can_label
from searchscope.scenes.graph.street_map import StreetMapScene
from solver import GraphProblem


class AnyGraphScene(Scene):
    kind = "graph"

    @classmethod
    def class_for(cls, problem: GraphProblem) -> type[Scene]:
        if not problem.as_shipped and _has_moves_without_edges(problem):
            return Scene
        return GraphScene if can_label(problem.graph) else StreetMapScene


def _has_moves_without_edges(problem: GraphProblem) -> bool:
    edges = problem.graph.adjacency(problem.scale)
    return any(dict(problem.moves(node)).keys() - dict(edges[node]).keys() for node in edges)
