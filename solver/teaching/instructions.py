"""A search's rules in words: all that someone needs to trace it by hand."""

from solver.algorithms import Algorithm
from solver.options import spell
from solver.problems.river import River
from solver.text.messages import Message, msg, sentences

_TAKING = {
    "bfs": msg("Take the node that has waited longest."),
    "dfs": msg(
        "Put a node's successors at the front, the first one foremost. Take the front node."
    ),
    "ucs": msg("Take the node with the least g."),
    "greedy": msg("Take the node with the least h."),
    "astar": msg("Take the node with the least f = g + h."),
    "wastar": msg("Take the node with the least f = g + {weight} × h."),
    "bidirectional": msg(
        "Search forward from the start and backward from the goal, each with its own frontier. "
        "Take the node with the least g, forward if the sides tie. Stop when the two sides' "
        "least g sum to at least the cost of the best meeting."
    ),
}
_ROUNDS = {
    "iddfs": msg(
        "Search in rounds, skipping successors deeper than the bound. "
        "The bound starts at 0 and grows by 1."
    ),
    "idastar": msg(
        "Search in rounds, skipping successors whose f = g + h is over the bound. "
        "The bound starts at the start's h, and then becomes the least f that was skipped."
    ),
}
_GOAL_TEST = {
    "generate": msg("Test for the goal when a node is **generated**."),
    "expand": msg("Test for the goal when a node is **taken**."),
}
_REPEATS = {
    "reached": msg("Skip a successor that was reached before."),
    "closed": msg(
        "Skip a successor that was expanded before. Discard a node that is taken a second time."
    ),
    "path": msg("Skip a successor only if it is on its own path."),
    "none": msg("Add every successor, even one that was met before."),
}
_TIES = {
    "low-h": msg("On a tie, take the lower h, then the older node."),
    "oldest": msg("On a tie, take the older node."),
    "newest": msg("On a tie, take the newer node."),
    "alphabetical": msg("On a tie, go by the alphabet, then take the older node."),
}
RIVER_RULES = {
    "jealous": msg("No wife may be with another man unless her husband is there."),
    "missionaries": msg("Cannibals (C) must never outnumber the missionaries (M) beside them."),
    "wolf": msg("Without the farmer, the wolf eats the goat and the goat eats the cabbage."),
}


def river_task(river: River) -> Message:
    """The puzzle, and how its states are named."""
    crossing = msg("All must cross to the right bank, in a boat for {boat}.", boat=river.boat)
    names = msg("A state lists who is on the left bank, then the boat's side.")
    if river.symmetry:
        names = msg(
            "A state counts the {a} and the {b} on the left bank, then gives the boat's side."
        )
        names = names.using(a=river.letters[0], b=river.letters[1])
    return sentences(crossing, RIVER_RULES[river.variant], names)


def _repeats(search: Algorithm) -> Message:
    if search.ignores("reopen") and not (search.meet_line and search.keeps_cheapest):
        return _REPEATS[search.rules.repeats]
    if search.rules.reopen:
        rule = msg("Add a state again only by a cheaper path, even if it was expanded.")
    else:
        rule = msg("Add a state again only by a cheaper path, and never once it was expanded.")
    return sentences(rule, msg("Discard the dearer copy when it is taken."))


def instructions(search: Algorithm) -> list[Message]:
    """All but the order of successors, which depends on how the problem is shown."""
    rules = search.rules
    other = msg("At each step, {line}.", line=search.take_line)
    taking = _TAKING.get("dfs" if search.name in _ROUNDS else search.name, other)
    told = [_ROUNDS.get(search.name), taking.using(weight=spell(rules.weight))]
    if search.ranked:
        told.append(_TIES[search.ties])
    if not search.meet_line:
        told.append(_GOAL_TEST[rules.goal_test])
    told.append(_repeats(search))
    if rules.max_depth is not None:
        told.append(msg("Skip a successor deeper than {depth}.", depth=rules.max_depth))
    if rules.max_cost is not None:
        told.append(msg("Skip a successor whose g is over {cost}.", cost=spell(rules.max_cost)))
    if rules.solutions == "all":
        told.append(msg("Go on after a goal, to find every path."))
    elif rules.solutions:
        told.append(msg("Stop when the number of paths found is {n}.", n=rules.solutions))
    return [line for line in told if line]
