"""Random trees for the oracle, and their text for the solver."""

from dataclasses import replace
from fractions import Fraction
from itertools import count

from tests.solver.games.oracle import Node, walk

OTHER = {"max": "min", "min": "max"}


def random_tree(random, depth=4, widest=3, chance=False):
    """It has few values, so many ties. Inner nodes have estimates, and may break the turns."""
    names, spread = count(), random.choice([1, 2, 4, 30])
    irregular = random.choice([0, 0.3])

    def grow(turn, left):
        player = OTHER[turn] if random.random() < irregular else turn
        node = Node(f"n{next(names)}", player, Fraction(random.randint(-spread, spread), 2))
        if left and (left == depth or random.random() < 0.85):
            node.children = [
                grow(OTHER[player], left - 1) for _ in range(random.randint(1, widest))
            ]
            if chance and random.random() < 0.35:
                node.player = "chance"
                weights = [random.randint(0, 3) for _ in node.children]
                for child, weight in zip(node.children, weights, strict=True):
                    child.chance = Fraction(weight, sum(weights)) if any(weights) else None
        return node

    return grow(random.choice(list(OTHER)), depth)


def as_options(root):
    """A player is stated only where the default would be wrong."""
    first = "min" if root.player == "min" else "max"
    turns, lines = {root.name: first}, []
    for node in walk(root):
        names, turn = [child.name for child in node.children], turns[node.name]
        turns |= dict.fromkeys(names, OTHER.get(node.player, turn))
        lines += [f"{node.name}: {' '.join(names)}"] * bool(names)
        lines += [f"value({node.name}) = {node.value}"]
        lines += [f"player({node.name}) = {node.player}"] * (node.player != turn)
        lines += [f"p({node.name}) = {node.chance}"] * (node.chance is not None)
    return {"text": "\n".join(lines), "root_player": first}


def as_searched(node, successors="listed", max_depth=None, random_min=False):
    """The tree that is left after the depth limit, with its children in the order of search."""
    children = [] if max_depth == 0 else node.children
    chooses = node.player == "max" or (node.player == "min" and not random_min)
    if successors == "reversed":
        children = children[::-1]
    elif successors == "best" and chooses:
        children = sorted(children, key=lambda child: child.value, reverse=node.player == "max")
    below = successors, max_depth and max_depth - 1, random_min
    return replace(node, children=[as_searched(child, *below) for child in children])


def shown(node):
    """Every node of one of the solver's steps."""
    yield node
    for child in node.children:
        yield from shown(child)
