"""Searches in the style of CS188. Each returns a list of actions, which is empty for no path.

The course's four come first. The others are named `right_` or `wrong_`, then their algorithm.
"""

import util


def nullHeuristic(state, problem=None):
    return 0


def graphSearch(problem, fringe):
    fringe.push((problem.getStartState(), []))
    closed = set()
    while not fringe.isEmpty():
        state, actions = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for child, action, _ in problem.getSuccessors(state):
                fringe.push((child, [*actions, action]))
    return []


def depthFirstSearch(problem):
    return graphSearch(problem, util.Stack())


def breadthFirstSearch(problem):
    return graphSearch(problem, util.Queue())


def uniformCostSearch(problem):
    return aStarSearch(problem)


def aStarSearch(problem, heuristic=nullHeuristic):
    fringe, closed = util.PriorityQueue(), set()
    fringe.push((problem.getStartState(), [], 0), 0)
    while not fringe.isEmpty():
        state, actions, g = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.getSuccessors(state):
                f = g + cost + heuristic(child, problem)
                fringe.push((child, [*actions, action], g + cost), f)
    return []


bfs = breadthFirstSearch
dfs = depthFirstSearch
ucs = uniformCostSearch
astar = aStarSearch


def right_dfs_prints_first(problem):
    print("Start:", problem.getStartState())
    print("A goal?", problem.isGoalState(problem.getStartState()))
    print("Its successors:", problem.getSuccessors(problem.getStartState()))
    return depthFirstSearch(problem)


def right_bfs_marks_when_added(problem):
    fringe, routes = util.Queue(), {problem.getStartState(): []}
    fringe.push(problem.getStartState())
    while not fringe.isEmpty():
        state = fringe.pop()
        if problem.isGoalState(state):
            return routes[state]
        for child, action, _ in problem.getSuccessors(state):
            if child not in routes:
                routes[child] = [*routes[state], action]
                fringe.push(child)
    return []


def right_ucs_cost_of_actions(problem):
    fringe, closed = util.PriorityQueue(), []
    fringe.push((problem.getStartState(), []), 0)
    while not fringe.isEmpty():
        state, actions = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.append(state)
            for child, action, _ in problem.getSuccessors(state):
                longer = [*actions, action]
                fringe.push((child, longer), problem.getCostOfActions(longer))
    return []


def right_astar_update_reopening(problem, heuristic=nullHeuristic):
    fringe, best = util.PriorityQueue(), {problem.getStartState(): (0, [])}
    fringe.push(problem.getStartState(), 0)
    while not fringe.isEmpty():
        state = fringe.pop()
        g, actions = best[state]
        if problem.isGoalState(state):
            return actions
        for child, action, cost in problem.getSuccessors(state):
            if child not in best or g + cost < best[child][0]:
                best[child] = (g + cost, [*actions, action])
                fringe.update(child, g + cost + heuristic(child, problem))
    return []


def wrong_bfs_with_a_stack(problem):
    return graphSearch(problem, util.Stack())


def wrong_dfs_actions_reversed(problem):
    return depthFirstSearch(problem)[::-1]


def wrong_ucs_marks_when_added(problem):
    fringe, seen = util.PriorityQueue(), {problem.getStartState()}
    fringe.push((problem.getStartState(), [], 0), 0)
    while not fringe.isEmpty():
        state, actions, g = fringe.pop()
        if problem.isGoalState(state):
            return actions
        for child, action, cost in problem.getSuccessors(state):
            if child not in seen:
                seen.add(child)
                fringe.push((child, [*actions, action], g + cost), g + cost)
    return []


def wrong_astar_h_added_into_g(problem, heuristic=nullHeuristic):
    fringe, closed = util.PriorityQueue(), set()
    fringe.push((problem.getStartState(), [], 0), 0)
    while not fringe.isEmpty():
        state, actions, g = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for child, action, cost in problem.getSuccessors(state):
                f = g + cost + heuristic(child, problem)
                fringe.push((child, [*actions, action], f), f)
    return []


def wrong_astar_heuristic_not_passed_on(problem, heuristic=nullHeuristic):
    return aStarSearch(problem)


def unwritten(problem):
    util.raiseNotDefined()
