"""Right searches, as varied as a class's. None of them may ever be called wrong.

Each name starts with its algorithm. An A* whose name ends in `_reopening` also copes with
estimates that are admissible but not consistent.
"""

import heapq
import math
import random
from collections import deque
from dataclasses import dataclass, field
from itertools import count, pairwise
from queue import LifoQueue, PriorityQueue

CUTOFF = "cutoff"


def trace_back(parents, state):
    path = []
    while state is not None:
        path.append(state)
        state = parents[state]
    return path[::-1]


def children(problem, state):
    return [child for _, child, _ in problem.successors(state)]


def edge_cost(problem, state, child):
    """There may be parallel edges, so take the cheapest."""
    return min(cost for _, other, cost in problem.successors(state) if other == child)


@dataclass(order=True)
class Node:
    priority: float
    state: str = field(compare=False)
    g: float = field(default=0, compare=False)
    parent: "Node | None" = field(default=None, compare=False)

    def path(self):
        return [*(self.parent.path() if self.parent else []), self.state]


# Breadth-first


def bfs_early_goal(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    parents = {problem.start: None}
    frontier = deque([problem.start])
    while frontier:
        state = frontier.popleft()
        for _, child, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state
                if problem.is_goal(child):
                    return trace_back(parents, child)
                frontier.append(child)
    return None


def bfs_closed_set(problem):
    frontier, closed = [[problem.start]], set()
    while frontier:
        path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            frontier += [[*path, child] for child in sorted(children(problem, path[-1]))]
    return None


def bfs_level_sets(problem):
    parents = {problem.start: None}
    level = {problem.start}
    while level:
        for state in level:
            if problem.is_goal(state):
                return trace_back(parents, state)
        below = {c: s for s in level for c in children(problem, s) if c not in parents}
        parents.update(below)
        level = set(below)
    return None


def bfs_generator_shuffled(problem):
    chance = random.Random(7)

    def paths():
        seen, frontier = {problem.start}, [[problem.start]]
        for path in frontier:
            yield path
            steps = problem.successors(path[-1])
            chance.shuffle(steps)
            for _, child, _ in steps:
                if child not in seen:
                    seen.add(child)
                    frontier.append([*path, child])

    return next((path for path in paths() if problem.is_goal(path[-1])), None)


def bfs_path_checking(problem):
    frontier = deque([[problem.start]])
    while frontier:
        path = frontier.popleft()
        if problem.is_goal(path[-1]):
            return path
        frontier.extend([*path, c] for c in children(problem, path[-1]) if c not in path)
    return None


def bfs_prints_start_and_asks_before_testing(problem):
    print("Start's successors:", problem.successors(problem.start))
    print("Is the start a goal?", problem.is_goal(problem.start))
    parents = {problem.start: None}
    frontier = deque([problem.start])
    while frontier:
        state = frontier.popleft()
        steps = problem.successors(state)
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, _ in reversed(steps):
            if child not in parents:
                parents[child] = state
                frontier.append(child)
    return None


def bfs_rebuilds_path_through_successors(problem):
    levels, seen = [[problem.start]], {problem.start}
    while not any(problem.is_goal(state) for state in levels[-1]):
        below = {child for state in levels[-1] for child in children(problem, state)} - seen
        if not below:
            return None
        seen |= below
        levels.append(sorted(below))
    path = [next(state for state in levels.pop() if problem.is_goal(state))]
    for level in reversed(levels):
        path.insert(0, next(state for state in level if path[0] in children(problem, state)))
    return path


def bfs_peeks_at_children(problem):
    parents = {problem.start: None}
    frontier = deque([problem.start])
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, _ in problem.successors(state):
            if child not in parents:
                print("adding", child, "which leads to", problem.successors(child))
                parents[child] = state
                frontier.append(child)
    return None


# Depth-first


def dfs_marks_on_pop(problem):
    stack, closed = [[problem.start]], set()
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            stack += [[*path, child] for child in children(problem, path[-1])]
    return None


def dfs_marks_on_push(problem):
    parents = {problem.start: None}
    stack = LifoQueue()
    stack.put(problem.start)
    while not stack.empty():
        state = stack.get()
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, _ in reversed(problem.successors(state)):
            if child not in parents:
                parents[child] = state
                stack.put(child)
    return None


def dfs_recursive(problem, state=None, seen=None):
    if seen is None:
        state, seen = problem.start, set()
    seen.add(state)
    if problem.is_goal(state):
        return [state]
    for _, child, _ in problem.successors(state):
        if child not in seen and (rest := dfs_recursive(problem, child, seen)):
            return [state, *rest]
    return None


def dfs_path_checking_generator(problem):
    def solutions(path):
        if problem.is_goal(path[-1]):
            yield path
        for child in sorted(children(problem, path[-1])):
            if child not in path:
                yield from solutions([*path, child])

    return next(solutions([problem.start]), None)


def dfs_asks_again_after_backing_up(problem):
    path, seen = [problem.start], {problem.start}
    while path and not problem.is_goal(path[-1]):
        fresh = [child for child in children(problem, path[-1]) if child not in seen]
        if fresh:
            seen.add(fresh[0])
            path.append(fresh[0])
        else:
            path.pop()
    return path or None


def dfs_early_goal_shuffled(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    chance = random.Random(3)
    stack, closed = [[problem.start]], set()
    while stack:
        path = stack.pop()
        if path[-1] in closed:
            continue
        closed.add(path[-1])
        steps = problem.successors(path[-1])
        chance.shuffle(steps)
        while steps:
            child = steps.pop()[1]
            if problem.is_goal(child):
                return [*path, child]
            stack.append([*path, child])
    return None


# Uniform-cost


def ucs_oldest_first(problem):
    ticket = count()
    frontier, closed = [(0, next(ticket), [problem.start])], set()
    while frontier:
        g, _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (g + cost, next(ticket), [*path, child]))
    return None


def ucs_newest_first_expands_stale_entries(problem):
    ticket = count(0, -1)
    best, parents = {problem.start: 0}, {problem.start: None}
    frontier = [(0, next(ticket), problem.start)]
    while frontier:
        g, _, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, cost in problem.successors(state):
            if g + cost < best.get(child, math.inf):
                best[child], parents[child] = g + cost, state
                heapq.heappush(frontier, (g + cost, next(ticket), child))
    return None


def ucs_decrease_key_looks_up_costs(problem):
    frontier, parents, closed = {problem.start: 0}, {problem.start: None}, set()
    while frontier:
        state = min(frontier, key=frontier.get)
        g = frontier.pop(state)
        if problem.is_goal(state):
            return trace_back(parents, state)
        closed.add(state)
        for child in children(problem, state):
            new_g = g + edge_cost(problem, state, child)
            if child not in closed and new_g < frontier.get(child, math.inf):
                frontier[child], parents[child] = new_g, state
    return None


def ucs_alphabetical_prints_cost_at_end(problem):
    frontier, parents = PriorityQueue(), {}
    frontier.put((0, problem.start, None))
    while not frontier.empty():
        g, state, parent = frontier.get()
        if state in parents:
            continue
        parents[state] = parent
        if problem.is_goal(state):
            path = trace_back(parents, state)
            print("cost", sum(edge_cost(problem, a, b) for a, b in pairwise(path)))
            return path
        for _, child, cost in problem.successors(state):
            frontier.put((g + cost, child, state))
    return None


def ucs_path_checking_sorted_list(problem):
    frontier = [(0, [problem.start])]
    while frontier:
        frontier.sort(key=lambda entry: entry[0])
        g, path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            if child not in path:
                frontier.append((g + cost, [*path, child]))
    return None


def ucs_adds_up_each_path_again(problem):
    frontier, closed = [(0, [problem.start])], set()
    while frontier:
        _, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for child in children(problem, path[-1]):
                g = sum(edge_cost(problem, a, b) for a, b in pairwise([*path, child]))
                heapq.heappush(frontier, (g, [*path, child]))
    return None


# Greedy best-first


def greedy_reached_table(problem):
    parents = {problem.start: None}
    frontier = [(problem.heuristic(problem.start), problem.start)]
    while frontier:
        _, state = heapq.heappop(frontier)
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state
                heapq.heappush(frontier, (problem.heuristic(child), child))
    return None


def greedy_dataclass_closed_set(problem):
    frontier, closed = [Node(0, problem.start)], set()
    while frontier:
        node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node.path()
        if node.state not in closed:
            closed.add(node.state)
            for child in children(problem, node.state):
                heapq.heappush(frontier, Node(problem.heuristic(child), child, parent=node))
    return None


def greedy_early_goal_asks_twice(problem):
    if problem.is_goal(problem.start):
        return [problem.start]
    frontier, parents = [problem.start], {problem.start: None}
    while frontier:
        state = min(reversed(frontier), key=problem.heuristic)
        frontier.remove(state)
        if not problem.successors(state):
            continue
        for _, child, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state
                if problem.is_goal(child):
                    return trace_back(parents, child)
                frontier.append(child)
    return None


def greedy_readds_cheaper_paths(problem):
    best = {problem.start: 0}
    frontier = [(problem.heuristic(problem.start), 0, [problem.start])]
    while frontier:
        _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        for _, child, cost in problem.successors(path[-1]):
            if g + cost < best.get(child, math.inf):
                best[child] = g + cost
                heapq.heappush(frontier, (problem.heuristic(child), g + cost, [*path, child]))
    return None


# A*


def astar_closed_set_ties_by_h(problem):
    frontier, closed = [(0, 0, 0, [problem.start])], set()
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                h = problem.heuristic(child)
                heapq.heappush(frontier, (g + cost + h, h, g + cost, [*path, child]))
    return None


def astar_lazy_deletion_random_ties_reopening(problem):
    chance = random.Random(11)
    best, parents = {problem.start: 0}, {problem.start: None}
    frontier = [(problem.heuristic(problem.start), 0, 0, problem.start)]
    while frontier:
        _, _, g, state = heapq.heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return trace_back(parents, state)
        for _, child, cost in problem.successors(state):
            if g + cost < best.get(child, math.inf):
                best[child], parents[child] = g + cost, state
                f = g + cost + problem.heuristic(child)
                heapq.heappush(frontier, (f, chance.random(), g + cost, child))
    return None


def astar_open_set_with_min_reopening(problem):
    g, parents, open_set = {problem.start: 0}, {problem.start: None}, {problem.start}
    while open_set:
        state = min(open_set, key=lambda s: g[s] + problem.heuristic(s))
        if problem.is_goal(state):
            return trace_back(parents, state)
        open_set.remove(state)
        for _, child, cost in problem.successors(state):
            if child not in g or g[state] + cost < g[child]:
                g[child], parents[child] = g[state] + cost, state
                open_set.add(child)
    return None


def astar_pathmax_reopening(problem):
    best = {problem.start: 0}
    frontier = PriorityQueue()
    frontier.put(Node(problem.heuristic(problem.start), problem.start))
    while not frontier.empty():
        node = frontier.get()
        if problem.is_goal(node.state):
            return node.path()
        for _, child, cost in problem.successors(node.state):
            g = node.g + cost
            if g < best.get(child, math.inf):
                best[child] = g
                frontier.put(Node(max(node.priority, g + problem.heuristic(child)), child, g, node))
    return None


def astar_path_checking_reopening(problem):
    frontier = [(0, [problem.start])]
    while frontier:
        frontier.sort(key=lambda entry: -entry[0] - problem.heuristic(entry[1][-1]))
        g, path = frontier.pop()
        if problem.is_goal(path[-1]):
            return path
        steps = problem.successors(path[-1])
        frontier += [(g + cost, [*path, child]) for _, child, cost in steps if child not in path]
    return None


def astar_decrease_key_peeks_at_children(problem):
    frontier, closed = {problem.start: Node(0, problem.start)}, set()
    while frontier:
        node = frontier.pop(min(frontier.values()).state)
        steps = problem.successors(node.state)
        if problem.is_goal(node.state):
            return node.path()
        closed.add(node.state)
        for _, child, cost in steps:
            print(child, problem.heuristic(child), problem.is_goal(child))
            print("  then", problem.successors(child))
            g = node.g + cost
            if child not in closed and (child not in frontier or g < frontier[child].g):
                frontier[child] = Node(g + problem.heuristic(child), child, g, node)
    return None


# Iterative deepening


def iddfs_cutoff_flag(problem):
    def limited(path, limit):
        if problem.is_goal(path[-1]):
            return path
        if limit == 0:
            return CUTOFF
        outcome = None
        for _, child, _ in problem.successors(path[-1]):
            if child not in path:
                result = limited([*path, child], limit - 1)
                if result is CUTOFF:
                    outcome = CUTOFF
                elif result:
                    return result
        return outcome

    for limit in count():
        result = limited([problem.start], limit)
        if result is not CUTOFF:
            return result
    return None


def iddfs_stack_from_one_asks_at_limit(problem):
    limit, deeper = 0, True
    while deeper:
        limit, deeper = limit + 1, False
        stack = [[problem.start]]
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            longer = [[*path, c] for c in children(problem, path[-1]) if c not in path]
            if len(path) <= limit:
                stack += longer
            elif longer:
                deeper = True
    return None


def iddfs_best_depth_table(problem):
    def limited(state, depth, limit, depths):
        if depth >= depths.get(state, math.inf):
            return None
        depths[state] = depth
        if problem.is_goal(state):
            return [state]
        if depth < limit:
            for child in sorted(children(problem, state), reverse=True):
                if rest := limited(child, depth + 1, limit, depths):
                    return [state, *rest]
        return None

    # A round that reaches nothing new shows that no deeper round will.
    limit, reached = 0, 0
    while True:
        depths = {}
        path = limited(problem.start, 0, limit, depths)
        if path or len(depths) == reached:
            return path
        limit, reached = limit + 1, len(depths)


def iddfs_checks_reachability_first(problem):
    reachable, waiting = {problem.start}, [problem.start]
    while waiting:
        fresh = sorted(set(children(problem, waiting.pop())) - reachable)
        reachable.update(fresh)
        waiting += fresh
    if not any(problem.is_goal(state) for state in reachable):
        return None

    # A goal is known to be reachable, so the limit is enough to cope with cycles.
    def limited(state, limit):
        if problem.is_goal(state):
            return [state]
        for child in children(problem, state) if limit else []:
            if rest := limited(child, limit - 1):
                return [state, *rest]
        return None

    return next(path for limit in count() if (path := limited(problem.start, limit)))


def iddfs_generator_tests_only_at_limit(problem):
    chance = random.Random(5)

    def paths(path, steps):
        if steps == 0:
            yield path
            return
        fresh = sorted(set(children(problem, path[-1])) - set(path))
        chance.shuffle(fresh)
        for child in fresh:
            yield from paths([*path, child], steps - 1)

    limit, deeper = 0, True
    while deeper:
        deeper = False
        for path in paths([problem.start], limit):
            if problem.is_goal(path[-1]):
                return path
            deeper = True
        limit += 1
    return None
