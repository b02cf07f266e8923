"""Game trees worked as a student would, on nested lists. It shares no code with the solver."""

from itertools import product
from math import inf
from string import ascii_uppercase

NAMES = ["".join(each) for size in (1, 2) for each in product(ascii_uppercase, repeat=size)]


def random_tree(random, depth=4, is_root=True):
    if not depth or (not is_root and random.random() < 0.1):
        return random.randint(-4, 9)
    return [random_tree(random, depth - 1, False) for _ in range(random.choice([1, 2, 2, 3, 3]))]


class Paper:
    """Alpha-beta in one of the styles that courses teach, or with one mistake."""

    def __init__(self, tree, *habits):
        self.habits, self.returned, self.cut_by, self.leaked = habits, {}, [], [-inf, inf]
        self.children, self.leaves, queue = {}, {}, [tree]
        for name, node in zip(NAMES, queue, strict=False):
            if isinstance(node, list):
                self.children[name] = NAMES[len(queue) : len(queue) + len(node)]
                queue += node
            else:
                self.leaves[name] = node
        self.visit("A", "min first" not in habits, -inf, inf)
        self.pruned = {leaf for leaf in self.leaves if leaf not in self.returned}
        if "early" in habits:
            self.pruned |= self.leaves.keys() & self.cut_by

    def visit(self, name, is_max, alpha, beta):
        value = self.leaves[name] if name in self.leaves else self.inner(name, is_max, alpha, beta)
        self.returned[name] = value
        return value

    def inner(self, name, is_max, alpha, beta):
        habits, best = self.habits, max if is_max else min
        v = -inf if is_max else inf
        if "knuth" in habits or "fail hard" in habits:
            v = alpha if is_max else beta
        children = self.children[name][:: -1 if "from the right" in habits else 1]
        for child in children:
            down = (alpha, beta)
            if "parent only" in habits:
                down = (v, inf) if is_max else (-inf, v)
            v = best(v, self.visit(child, not is_max, *down))
            if "global" in habits:
                alpha, beta = self.leaked
            margin = v - beta if is_max else alpha - v
            if "no pruning" not in habits and (margin > 0 if "strict" in habits else margin >= 0):
                self.cut_by += [child] if child != children[-1] else []
                return (beta if is_max else alpha) if "fail hard" in habits else v
            alpha, beta = self.leaked = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
        return v

    @property
    def answer(self):
        values = " ".join(f"{n}={v}" for n, v in self.returned.items() if n in self.children)
        return values, " ".join(sorted(self.pruned)) or "none"
