from searchscope.scenes.graph.labelled import GraphScene

__all__ = ["GraphScene"]
