"""Right searches for the problems of aima-python, in the styles of its third and fourth editions.

Each name starts with its algorithm. An A* whose name ends in `_reopening` also copes with
estimates that are admissible but not consistent.
"""

import heapq
import math
from collections import deque
from itertools import count


class Node:
    def __init__(self, state, parent=None, action=None, path_cost=0):
        self.state, self.parent, self.action, self.path_cost = state, parent, action, path_cost

    def repeats_an_ancestor(self):
        above = self.parent
        while above is not None and above.state != self.state:
            above = above.parent
        return above is not None


# The third edition has goal_test and path_cost, and returns None for no path.


def expand_third(problem, node):
    nodes = []
    for action in problem.actions(node.state):
        state = problem.result(node.state, action)
        g = problem.path_cost(node.path_cost, node.state, action, state)
        nodes.append(Node(state, node, action, g))
    return nodes


def best_first_third(problem, f):
    frontier, explored = {problem.initial: Node(problem.initial)}, set()
    while frontier:
        node = frontier.pop(min(frontier, key=lambda state: (f(frontier[state]), state)))
        if problem.goal_test(node.state):
            return node
        explored.add(node.state)
        for child in expand_third(problem, node):
            rival = frontier.get(child.state)
            if child.state not in explored and (rival is None or f(child) < f(rival)):
                frontier[child.state] = child
    return None


def bfs_third(problem):
    root = Node(problem.initial)
    if problem.goal_test(root.state):
        return root
    frontier, seen = deque([root]), {root.state}
    while frontier:
        for child in expand_third(problem, frontier.popleft()):
            if child.state not in seen:
                if problem.goal_test(child.state):
                    return child
                seen.add(child.state)
                frontier.append(child)
    return None


def dfs_third(problem):
    stack, explored = [Node(problem.initial)], set()
    while stack:
        node = stack.pop()
        if problem.goal_test(node.state):
            return node
        explored.add(node.state)
        for child in expand_third(problem, node):
            if child.state not in explored and all(child.state != other.state for other in stack):
                stack.append(child)
    return None


def ucs_third(problem):
    return best_first_third(problem, lambda node: node.path_cost)


def greedy_third(problem):
    return best_first_third(problem, problem.h)


def astar_third(problem, h=None):
    h = h or problem.h
    return best_first_third(problem, lambda node: node.path_cost + h(node))


def iddfs_third(problem):
    def limited(node, limit):
        if problem.goal_test(node.state):
            return node
        if limit == 0:
            return "cutoff"
        outcome = None
        for child in expand_third(problem, node):
            if not child.repeats_an_ancestor():
                result = limited(child, limit - 1)
                if isinstance(result, Node):
                    return result
                outcome = outcome or result
        return outcome

    results = (limited(Node(problem.initial), limit) for limit in count())
    return next(result for result in results if result != "cutoff")


# The fourth edition has is_goal and action_cost, and returns a special node for no path.


class SizedNode(Node):
    """Its length is its depth, so a root is false although it may be the answer."""

    def __len__(self):
        return 0 if self.parent is None else len(self.parent) + 1


failure = SizedNode("failure", path_cost=math.inf)


def expand_fourth(problem, node):
    for action in problem.actions(node.state):
        state = problem.result(node.state, action)
        g = node.path_cost + problem.action_cost(node.state, action, state)
        yield SizedNode(state, node, action, g)


def best_first_fourth(problem, f):
    root, ticket = SizedNode(problem.initial), count()
    frontier, reached = [(f(root), next(ticket), root)], {root.state: 0}
    while frontier:
        node = heapq.heappop(frontier)[-1]
        if problem.is_goal(node.state):
            return node
        for child in expand_fourth(problem, node):
            if child.path_cost < reached.get(child.state, math.inf):
                reached[child.state] = child.path_cost
                heapq.heappush(frontier, (f(child), next(ticket), child))
    return failure


def bfs_fourth(problem):
    root = SizedNode(problem.initial)
    if problem.is_goal(root.state):
        return root
    frontier, reached = deque([root]), {root.state}
    while frontier:
        for child in expand_fourth(problem, frontier.popleft()):
            if problem.is_goal(child.state):
                return child
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return failure


def ucs_fourth(problem):
    return best_first_fourth(problem, lambda node: node.path_cost)


def greedy_fourth(problem):
    return best_first_fourth(problem, problem.h)


def astar_fourth_reopening(problem, h=None):
    h = h or problem.h
    return best_first_fourth(problem, lambda node: node.path_cost + h(node))


def iddfs_fourth(problem):
    for limit in count(1):
        stack, cut = [SizedNode(problem.initial)], False
        while stack:
            node = stack.pop()
            if problem.is_goal(node.state):
                return node
            if len(node) >= limit:
                cut = True
            elif not node.repeats_an_ancestor():
                stack.extend(expand_fourth(problem, node))
        if not cut:
            break
    return failure
