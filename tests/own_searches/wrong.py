"""Wrong searches, each with one mistake that students make. Each name starts with its algorithm.

The labels hold for consistent estimates.
"""

import heapq
import math
from collections import deque
from itertools import count


def wrong(kinds, resembles=None, *, most_nodes):
    """Label a search with how it may be said to fail, and what its mistake resembles.

    `most_nodes` is the size of the smallest graph known to show one of those kinds of failure. It
    counts the goal, even one that cannot be reached.
    """

    def label(search):
        search.kinds, search.resembles, search.most_nodes = (
            set(kinds.split()),
            resembles,
            most_nodes,
        )
        return search

    return label


def trace_back(parents, state):
    path = []
    while state is not None:
        path.append(state)
        state = parents[state]
    return path[::-1]


def children(problem, state):
    return [child for _, child, _ in problem.successors(state)]


def by_position(problem, position):
    """Take paths from one end of a list: 0 makes it a queue, and -1 a stack."""
    frontier, closed = [[problem.start]], set()
    while frontier:
        path = frontier.pop(position)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            frontier += [[*path, child] for child in children(problem, path[-1])]
    return None


def by_priority(problem, priority, successors=None):
    """A sound best-first loop. `priority` is given the new path's cost and its states."""
    ticket = count()
    frontier, closed = [(0, next(ticket), 0, [problem.start])], set()
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in (successors or problem.successors)(path[-1]):
                longer = [*path, child]
                heapq.heappush(
                    frontier, (priority(g + cost, longer), next(ticket), g + cost, longer)
                )
    return None


def deepening(problem, limits):
    """Sound depth-limited searches, one for each of the limits."""
    for limit in limits:
        stack, cut = [[problem.start]], False
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) > limit:
                cut = True
            else:
                stack += [[*path, c] for c in children(problem, path[-1]) if c not in path]
        if not cut:
            break
    return None


# Breadth-first


@wrong("not-shortest", "stack", most_nodes=3)
def bfs_with_a_stack(problem):
    return by_position(problem, -1)


@wrong("endless", "no-memory", most_nodes=2)
def bfs_no_memory(problem):
    frontier = deque([(problem.start, None)])
    while frontier:
        node = frontier.popleft()
        if problem.is_goal(node[0]):
            path = []
            while node:
                state, node = node
                path.insert(0, state)
            return path
        frontier.extend((child, node) for child in children(problem, node[0]))
    return None


@wrong("not-shortest", most_nodes=3)
def bfs_parent_overwritten(problem):
    frontier, parents, closed = deque([problem.start]), {problem.start: None}, set()
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return trace_back(parents, state)
        if state not in closed:
            closed.add(state)
            for child in children(problem, state):
                if child not in closed:
                    parents[child] = state
                    frontier.append(child)
    return None


@wrong("missed not-shortest", most_nodes=1)
def bfs_start_never_tested(problem):
    frontier, parents = deque([problem.start]), {problem.start: None}
    while frontier:
        state = frontier.popleft()
        for child in children(problem, state):
            if child not in parents:
                parents[child] = state
                if problem.is_goal(child):
                    return trace_back(parents, child)
                frontier.append(child)
    return None


@wrong("bad-path", most_nodes=2)
def bfs_path_reversed(problem):
    path = by_position(problem, 0)
    return path and path[::-1]


@wrong("bad-path not-shortest", most_nodes=3)
def bfs_returns_visit_order(problem):
    frontier, visited = deque([problem.start]), []
    while frontier:
        state = frontier.popleft()
        if state not in visited:
            visited.append(state)
            if problem.is_goal(state):
                return visited
            frontier.extend(children(problem, state))
    return None


@wrong("error", most_nodes=2)
def bfs_crashes_on_no_path(problem):
    frontier, parents = deque([problem.start]), {problem.start: None}
    while not problem.is_goal(state := frontier.popleft()):
        for child in children(problem, state):
            if child not in parents:
                parents[child] = state
                frontier.append(child)
    return trace_back(parents, state)


@wrong("not-shortest", most_nodes=4)
def bfs_goes_on_after_the_goal(problem):
    frontier, parents, found = deque([problem.start]), {problem.start: None}, None
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            found = trace_back(parents, state)
            continue
        for child in children(problem, state):
            if child not in parents:
                parents[child] = state
                frontier.append(child)
    return found


# Depth-first


@wrong("order", "queue", most_nodes=4)
def dfs_with_a_queue(problem):
    return by_position(problem, 0)


@wrong("endless error", "no-memory", most_nodes=2)
def dfs_recursive_no_memory(problem):
    def visit(state):
        if problem.is_goal(state):
            return [state]
        for child in children(problem, state):
            if rest := visit(child):
                return [state, *rest]
        return None

    return visit(problem.start)


@wrong("endless", "no-memory", most_nodes=3)
def dfs_remembers_only_the_parent(problem):
    stack = [[problem.start]]
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        stack += [[*path, c] for c in children(problem, path[-1]) if [c] != path[-2:-1]]
    return None


@wrong("missed", most_nodes=3)
def dfs_never_backs_up(problem):
    def visit(path):
        if problem.is_goal(path[-1]):
            return path
        for child in children(problem, path[-1]):
            if child not in path:
                return visit([*path, child])
        return None

    return visit([problem.start])


@wrong("bad-path", most_nodes=2)
def dfs_path_lacks_start(problem):
    path = by_position(problem, -1)
    return path and path[1:]


# Uniform-cost


@wrong("not-cheapest", "early-goal", most_nodes=3)
def ucs_goal_tested_when_added(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    frontier, closed = [(0, [problem.start])], set()
    while frontier:
        g, path = heapq.heappop(frontier)
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                if problem.is_goal(child):
                    return [*path, child]
                heapq.heappush(frontier, (g + cost, [*path, child]))
    return None


@wrong("not-cheapest", "marked-when-added", most_nodes=3)
def ucs_marked_when_added(problem):
    frontier, parents = [(0, problem.start)], {problem.start: None}
    while frontier:
        g, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, cost in problem.successors(state):
            if child not in parents:
                parents[child] = state
                heapq.heappush(frontier, (g + cost, child))
    return None


@wrong("not-cheapest", "last-step", most_nodes=3)
def ucs_last_step_only(problem):
    frontier, closed = [(0, [problem.start])], set()
    while frontier:
        _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (cost, [*path, child]))
    return None


@wrong("not-cheapest", "queue", most_nodes=3)
def ucs_with_a_queue(problem):
    return by_position(problem, 0)


@wrong("not-cheapest", most_nodes=3)
def ucs_max_heap(problem):
    return by_priority(problem, lambda g, path: -g)


@wrong("endless", "free-cycle", most_nodes=2)
def ucs_readds_equal_costs(problem):
    ticket = count()
    frontier, best = [(0, next(ticket), [problem.start])], {problem.start: 0}
    while frontier:
        g, _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            if g + cost <= best.get(child, math.inf):
                best[child] = g + cost
                heapq.heappush(frontier, (g + cost, next(ticket), [*path, child]))
    return None


@wrong("error", most_nodes=2)
def ucs_entries_cannot_be_compared(problem):
    frontier, closed = [(0, {"state": problem.start, "path": [problem.start]})], set()
    while frontier:
        g, node = heapq.heappop(frontier)
        if problem.is_goal(node["state"]):
            return node["path"]
        if node["state"] not in closed:
            closed.add(node["state"])
            for _, child, cost in problem.successors(node["state"]):
                entry = {"state": child, "path": [*node["path"], child]}
                heapq.heappush(frontier, (g + cost, entry))
    return None


@wrong("not-cheapest", most_nodes=3)
def ucs_keeps_last_parallel_edge(problem):
    def successors(state):
        return {step[1]: step for step in problem.successors(state)}.values()

    return by_priority(problem, lambda g, path: g, successors)


@wrong("missed not-cheapest", most_nodes=2)
def ucs_zero_cost_is_no_edge(problem):
    def successors(state):
        return [(action, child, cost) for action, child, cost in problem.successors(state) if cost]

    return by_priority(problem, lambda g, path: g, successors)


# Greedy best-first


@wrong("order", most_nodes=3)
def greedy_adds_g(problem):
    return by_priority(problem, lambda g, path: g + problem.heuristic(path[-1]))


@wrong("order", "ignores-h", most_nodes=3)
def greedy_ignores_h(problem):
    return by_priority(problem, lambda g, path: g)


@wrong("endless", "no-memory", most_nodes=2)
def greedy_no_memory(problem):
    frontier = [(problem.heuristic(problem.start), [problem.start])]
    while frontier:
        _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for child in children(problem, path[-1]):
            heapq.heappush(frontier, (problem.heuristic(child), [*path, child]))
    return None


# A*


@wrong("not-cheapest", "early-goal", most_nodes=3)
def astar_goal_tested_when_added(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    frontier, best = [(0, 0, [problem.start])], {problem.start: 0}
    while frontier:
        _, g, path = heapq.heappop(frontier)
        for _, child, cost in problem.successors(path[-1]):
            if problem.is_goal(child):
                return [*path, child]
            if g + cost < best.get(child, math.inf):
                best[child] = g + cost
                f = g + cost + problem.heuristic(child)
                heapq.heappush(frontier, (f, g + cost, [*path, child]))
    return None


@wrong("not-cheapest", "marked-when-added", most_nodes=3)
def astar_marked_when_added(problem):
    frontier, parents = [(0, 0, problem.start)], {problem.start: None}
    while frontier:
        _, g, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, cost in problem.successors(state):
            if child not in parents:
                parents[child] = state
                heapq.heappush(frontier, (g + cost + problem.heuristic(child), g + cost, child))
    return None


@wrong("not-cheapest", "h-into-g", most_nodes=3)
def astar_h_added_into_g(problem):
    frontier, closed = [(0, [problem.start])], set()
    while frontier:
        g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (g + cost + problem.heuristic(child), [*path, child]))
    return None


@wrong("order", "ignores-h", most_nodes=3)
def astar_ignores_h(problem):
    return by_priority(problem, lambda g, path: g)


@wrong("not-cheapest", "ignores-g", most_nodes=3)
def astar_ignores_g(problem):
    return by_priority(problem, lambda g, path: problem.heuristic(path[-1]))


@wrong("not-cheapest", most_nodes=3)
def astar_h_of_the_parent(problem):
    return by_priority(problem, lambda g, path: g + problem.heuristic(path[-2]))


@wrong("not-cheapest", most_nodes=3)
def astar_weighted_h(problem):
    return by_priority(problem, lambda g, path: g + 2 * problem.heuristic(path[-1]))


@wrong("bad-path", most_nodes=2)
def astar_path_lacks_goal(problem):
    path = by_priority(problem, lambda g, path: g + problem.heuristic(path[-1]))
    return path and path[:-1]


# Iterative deepening


@wrong("not-shortest", "one-visit", most_nodes=4)
def iddfs_one_visited_set_a_round(problem):
    def limited(state, limit):
        visited.add(state)
        if problem.is_goal(state):
            return [state]
        if limit == 0:
            cut.append(state)
            return None
        for child in children(problem, state):
            if child not in visited and (rest := limited(child, limit - 1)):
                return [state, *rest]
        return None

    for limit in count():
        visited, cut = set(), []
        path = limited(problem.start, limit)
        if path or not cut:
            break
    return path


@wrong("not-shortest", most_nodes=3)
def iddfs_steps_of_two(problem):
    return deepening(problem, count(0, 2))


@wrong("endless", "never-gives-up", most_nodes=2)
def iddfs_never_gives_up(problem):
    return next(path for limit in count() if (path := deepening(problem, [limit])))


@wrong("order", "queue", most_nodes=5)
def iddfs_is_plain_bfs(problem):
    return by_position(problem, 0)


@wrong("not-shortest", "stack", most_nodes=3)
def iddfs_is_plain_dfs(problem):
    return by_position(problem, -1)
