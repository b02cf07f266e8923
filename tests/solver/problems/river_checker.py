"""The three river puzzles by brute force, from their rules alone. It uses no solver code."""

from functools import cache
from itertools import combinations

import networkx as nx

from tests.solver import checker

ACROSS = (frozenset(), "R")


def _not_outnumbered(people):
    missionaries = sum(person[0] == "M" for person in people)
    return not missionaries or 2 * missionaries >= len(people)


def _uneaten(people):
    return "farmer" in people or not ("goat" in people and people & {"wolf", "cabbage"})


SAFE = {"jealous": checker.safe, "missionaries": _not_outnumbered, "wolf": _uneaten}


def everyone(variant, couples):
    if variant == "wolf":
        return frozenset(["farmer", "wolf", "goat", "cabbage"])
    letters = "HW" if variant == "jealous" else "MC"
    return frozenset(f"{letter}{n}" for letter in letters for n in range(1, couples + 1))


def read(name):
    left, side = name.split(",")
    return frozenset(left.split()), side


@cache
def space(variant, couples, boat):
    """Every reachable state and crossing. A state is (who is on the left, the boat's side)."""
    people, safe = everyone(variant, couples), SAFE[variant]
    network, waiting = nx.DiGraph(), [(people, "L")]
    network.add_nodes_from(waiting)
    while waiting:
        left, side = state = waiting.pop()
        here = left if side == "L" else people - left
        for size in range(1, boat + 1):
            for crew in map(frozenset, combinations(here, size)):
                rowed = variant != "wolf" or "farmer" in crew
                if rowed and safe(crew) and safe(here - crew) and safe(people - (here - crew)):
                    after = (left ^ crew, "R" if side == "L" else "L")
                    waiting += [] if after in network else [after]
                    network.add_edge(state, after)
    return network


def least(variant, couples, boat):
    start = (everyone(variant, couples), "L")
    return nx.shortest_path_length(space(variant, couples, boat), start).get(ACROSS)


def replay(actions, variant, couples, boat):
    state = (everyone(variant, couples), "L")
    for action in actions:
        after = (state[0] ^ frozenset(action.split()), "R" if state[1] == "L" else "L")
        assert space(variant, couples, boat).has_edge(state, after), f"{action} may not cross"
        state = after
    assert state == ACROSS
