"""The files that the editor of My code begins with: a starter for each algorithm, and the drafts
of the lesson that leads from the starter to a passing A*."""

from solver.text.messages import msg

_COMMENTS = {
    "start": msg("the start state"),
    "successors": msg("a list of (action, state, cost)"),
    "is_goal": msg("True or False"),
    "heuristic": msg("the estimate h"),
    "returns": msg("Return the states from start to goal, or None."),
    "test": msg("TODO: if the state is a goal, return its path."),
    "add": msg("TODO: add a path for each successor."),
    "deeper": msg("TODO: below the bound, try each successor not on the path."),
    "rounds": msg("TODO: raise the bound until there is a path, or nothing is cut off."),
}
_HEAP = "from heapq import heappop, heappush\n\n"
_GUIDE = """\
# problem.start              {start}
# problem.successors(state)  {successors}
# problem.is_goal(state)     {is_goal}
# problem.heuristic(state)   {heuristic}
# {returns}
"""
_BFS = """\
from collections import deque

def search(problem):
    frontier = deque([[problem.start]])
    while frontier:
        path = frontier.popleft()
        state = path[-1]
        # {test}
        # {add}
    return None
"""
_DFS = """\
def search(problem):
    frontier = [[problem.start]]
    while frontier:
        path = frontier.pop()
        state = path[-1]
        # {test}
        # {add}
    return None
"""
_IDDFS = """\
def search(problem):
    # {rounds}
    return limited(problem, [problem.start], 0)

def limited(problem, path, bound):
    state = path[-1]
    # {test}
    # {deeper}
    return None
"""


def _best_first(entry: str, first: str) -> str:
    return f"""{_HEAP}def search(problem):
    frontier = [({first}, [problem.start])]
    while frontier:
        {entry}, path = heappop(frontier)
        state = path[-1]
        # {{test}}
        # {{add}}
    return None
"""


def _draft(memory: str, for_each_successor: str) -> str:
    return f"""{_HEAP}def search(problem):
    frontier = [(0, 0, [problem.start])]{memory}
    while frontier:
        f, g, path = heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):{for_each_successor}
    return None
"""


_FORGETFUL = """
            new_g = g + cost
            heappush(frontier, (new_g, new_g, path + [child]))"""
_FIRST_PATH = """
            new_g = g + cost
            if child not in reached:
                reached[child] = new_g
                heappush(frontier, (new_g, new_g, path + [child]))"""
_CHEAPEST_PATH = _FIRST_PATH.replace("not in reached:", "not in reached or new_g < reached[child]:")
_WITH_H = """
            new_g = g + cost
            if child not in reached or new_g < reached[child]:
                reached[child] = new_g
                f = new_g + problem.heuristic(child)
                heappush(frontier, (f, new_g, path + [child]))"""
_REACHED = "\n    reached = {{problem.start: 0}}"

_TEMPLATES = {
    "bfs": _GUIDE + _BFS,
    "dfs": _GUIDE + _DFS,
    "ucs": _GUIDE + _best_first("g", "0"),
    "greedy": _GUIDE + _best_first("h", "0"),
    "astar": _GUIDE + _best_first("f, g", "0, 0"),
    "iddfs": _GUIDE + _IDDFS,
    "astar_0": _GUIDE + _best_first("f, g", "0, 0"),
    "astar_1": _draft("", _FORGETFUL),
    "astar_2": _draft(_REACHED, _FIRST_PATH),
    "astar_3": _draft(_REACHED, _CHEAPEST_PATH),
    "astar_4": _draft(_REACHED, _WITH_H),
}
NAMES = tuple(_TEMPLATES)


def starters() -> dict[str, str]:
    """Each file's text by its name, with the comments in the reader's language."""
    return {f"{name}.py": text.format_map(_COMMENTS) for name, text in _TEMPLATES.items()}
