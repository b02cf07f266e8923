"""Random problems. Each constraint is built twice: as text, and as a function for the oracles."""

import operator
from itertools import combinations, pairwise
from random import Random

from tests.solver.constraints.oracle import Csp, Rule

COLOURS = ["red", "green", "blue", "pink"]
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
EQUALITIES = {"==": operator.eq, "!=": operator.ne}
COMPARISONS = EQUALITIES | {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# How tightly each kind of expression binds. Brackets are typed only where these need them.
OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, ATOM = range(8)


class Part:
    def __init__(self, text, binds, value, *parts, names=()):
        self.text, self.binds, self.value = text, binds, value
        self.names = set(names).union(*(part.names for part in parts))

    def within(self, binds):
        return self.text if self.binds >= binds else f"({self.text})"


def variable(name):
    return Part(name, ATOM, lambda given: given[name], names=[name])


def constant(value):
    return Part(str(value), ATOM, lambda given: value)


def combined(a, sign, b):
    binds = PRODUCT if sign == "*" else SUM
    text, apply = f"{a.within(binds)} {sign} {b.within(binds + 1)}", ARITHMETIC[sign]
    return Part(text, binds, lambda given: apply(a.value(given), b.value(given)), a, b)


def number(random, names):
    """An expression that uses each of the names."""
    if len(names) > 1:
        cut = random.randrange(1, len(names))
        halves = number(random, names[:cut]), number(random, names[cut:])
        a = combined(halves[0], random.choice("++--*"), halves[1])
    else:
        a = variable(names[0]) if names else constant(random.randint(-2, 4))
    match random.randrange(10):
        case 0:
            return Part(f"abs({a.text})", ATOM, lambda given: abs(a.value(given)), a)
        case 1:
            return Part(f"-{a.within(SIGN)}", SIGN, lambda given: -a.value(given), a)
        case 2:
            return combined(a, random.choice("+-*"), constant(random.randint(-2, 3)))
    return a


def chain(sides, signs):
    # The language refuses A != B != C, which people mistake for alldiff.
    signs = ["==" if sign == "!=" and sign in signs[:i] else sign for i, sign in enumerate(signs)]

    def value(given):
        pairs = pairwise(side.value(given) for side in sides)
        return all(COMPARISONS[sign](*pair) for sign, pair in zip(signs, pairs, strict=True))

    rest = "".join(f" {sign} {side.text}" for sign, side in zip(signs, sides[1:], strict=True))
    return Part(sides[0].text + rest, COMPARISON, value, *sides)


def comparison(random, names, domains):
    first, *others = names = random.sample(names, len(names))
    if isinstance(domains[first][0], str):
        sides = [*map(variable, others)] or [constant(random.choice(domains[first]))]
        return chain([variable(first), *sides], random.choices(["!=", "!=", "=="], k=len(sides)))
    cuts = sorted(random.choices(range(1, len(names) + 1), k=random.choice([1, 1, 1, 1, 2])))
    sides = [number(random, names[a:b]) for a, b in pairwise([0, *cuts, len(names)])]
    return chain(sides, random.choices([*COMPARISONS, "!=", "!=", "!="], k=len(cuts)))


def condition(random, names, domains, depth=2):
    """It uses each of the names, and never compares a number with a colour."""
    numeric = [name for name in names if isinstance(domains[name][0], int)]
    named = [name for name in names if name not in numeric]
    if numeric and named:
        halves = numeric, named
    elif depth and random.random() < 0.25:
        halves = names, random.sample(names, random.randint(1, len(names)))
    else:
        halves = None
    if halves:
        a, b = (condition(random, half, domains, max(depth - 1, 0)) for half in halves)
        word, binds, join = random.choice([("or", OR, any), ("or", OR, any), ("and", AND, all)])
        text = f"{a.within(binds)} {word} {b.within(binds)}"
        whole = Part(text, binds, lambda given: join([a.value(given), b.value(given)]), a, b)
    else:
        whole = comparison(random, names, domains)
    if random.random() < 0.1:
        return Part(f"not {whole.within(NOT)}", NOT, lambda given: not whole.value(given), whole)
    return whole


def different(a, b):
    return Rule(f"{a} != {b}", {a, b}, lambda given: given[a] != given[b])


def random_domain(random, named):
    """Its values, and their text."""
    size = random.choice([1, 2, 3, 3, 3, 4, 4])
    if named or random.random() < 0.5:
        values = random.sample(COLOURS if named else range(-2, 5), size)
        return values, " ".join(map(str, values))
    low = random.randint(-2, 2)
    return list(range(low, low + size)), f"{low}..{low + size - 1}"


def random_csp(random, most_variables=5):
    names = random.sample(
        ["A", "B", "C", "X1", "x_2", "WA", "Q"], random.randint(2, most_variables)
    )
    share_named, domains, lines, rules = random.choice([0, 0, 0.4, 1]), {}, [], []
    for name in names:
        domains[name], text = random_domain(random, random.random() < share_named)
        lines.append(f"{name}: {text}")
    for _ in range(random.randint(1, len(names) + 2)):
        scope = random.sample(names, min(len(names), random.choice([1, 2, 2, 2, 2, 2, 3, 3, 4])))
        alike = len({type(domains[name][0]) for name in scope}) == 1
        if alike and len(scope) > 1 and random.random() < 0.25:
            lines.append(f"alldiff({', '.join(scope)})")
            rules += [different(a, b) for a, b in combinations(scope, 2)]
        else:
            whole = condition(random, scope, domains)
            lines.append(whole.text)
            rules.append(Rule(whole.text, whole.names, whole.value))
    return Csp(domains, rules, "\n".join(lines))


PROBLEMS = [random_csp(Random(seed)) for seed in range(150)]
