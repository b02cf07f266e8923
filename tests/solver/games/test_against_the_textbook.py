"""Minimax, alpha-beta and expectimax on random trees, at the end and at every step."""

import math
from fractions import Fraction
from random import Random

import pytest

from solver import InputError, solve
from solver.games.values import as_json
from tests.solver.games import oracle
from tests.solver.games.random_trees import as_options, as_searched, random_tree, shown

every_order = pytest.mark.parametrize("successors", ["listed", "reversed", "best"])
both_rules = pytest.mark.parametrize("prune", ["ties", "strict"])


def runs(how_many, chance=False, **options):
    """Each run, with the tree that it searched."""
    random = Random(str(options))
    for _ in range(how_many):
        tree = random_tree(random, random.randint(1, 5), chance=chance)
        depth = random.choice([None, None, None, 0, 1, 2, 3])
        run = solve("game", **as_options(tree), **options, max_depth=depth)
        searched = as_searched(tree, options["successors"], depth, run.search.name == "expectimax")
        inner = {node.name for node in oracle.walk(tree) if node.children}
        result = run.result()
        assert result["exact"] == inner.isdisjoint(result["evaluated"])
        yield run, searched


@every_order
@both_rules
def test_alpha_beta_agrees_with_minimax_and_prunes_as_the_textbook_does(prune, successors):
    for run, tree in runs(120, prune=prune, successors=successors):
        result, textbook = run.result(), oracle.AlphaBeta(tree, prune == "strict")
        assert run.verdict.value == oracle.value_of(tree)
        assert result["line"] == oracle.best_line(tree)
        assert result["move"] == next(iter(result["line"]), None)
        assert (result["order"], result["visited"]) == (textbook.order, len(textbook.order))
        assert (result["evaluated"], result["pruned"]) == (textbook.evaluated, textbook.pruned)


@every_order
@pytest.mark.parametrize("algorithm", ["minimax", "expectimax"])
def test_chance_is_exact_at_every_node(algorithm, successors):
    random_min = algorithm == "expectimax"
    for run, tree in runs(50, chance=True, algorithm=algorithm, successors=successors):
        result, nodes = run.result(), {node.name: node for node in oracle.walk(tree)}
        assert (result["order"], result["pruned"]) == (list(nodes), [])
        assert result["line"] == oracle.best_line(tree, random_min)
        for node in shown(run.step(run.trace.steps).root):
            assert isinstance(node.known.value, int | Fraction)
            assert node.known == (oracle.value_of(nodes[node.name], random_min), "exact")


def test_alpha_beta_refuses_chance():
    with pytest.raises(InputError, match="cannot prune chance nodes") as refusal:
        solve("game", example="chance")
    assert refusal.value.option == "algorithm"


def check_claim(node, low, high):
    """`low` and `high` are all that the leaves read so far prove of the node."""
    value, bound = node.known
    assert value <= low if bound != "upper" else value >= high
    assert (bound == "exact") == (low == high == value) or node.status == "open"
    assert bound != "exact" or node.status == "done"


@every_order
@both_rules
def test_every_step_of_alpha_beta_claims_only_what_it_has_proved(prune, successors):
    for run, tree in runs(25, prune=prune, successors=successors):
        textbook = oracle.AlphaBeta(tree, prune == "strict")
        nodes = {node.name: node for node in oracle.walk(tree)}
        entered, returned, pruned = [], set(), []
        for number, told in enumerate(run.steps()):
            step, name = run.step(number), told["node"]
            assert (told["step"], told["event"], name) == (number, step.event, step.node.name)
            entered += [name] * (step.event in ("enter", "leaf"))
            returned |= {name} if step.event in ("leaf", "return", "cut") else set()
            pruned += told.get("pruned", [])
            read = textbook.evaluated[: step.leaves]
            assert (entered, step.pruned) == (textbook.order[: step.visited], len(pruned))
            assert pruned == textbook.pruned[: step.pruned]
            assert set(read) == returned.intersection(textbook.evaluated)
            assert (step.event == "cut") == bool(told.get("pruned"))

            statuses = dict.fromkeys(entered, "open") | dict.fromkeys(returned, "done")
            statuses |= {each.name: "pruned" for top in pruned for each in oracle.walk(nodes[top])}
            for node in shown(step.root):
                assert node.status == statuses.get(node.name, "unseen")
                if node.known:
                    check_claim(node, *oracle.interval(nodes[node.name], read))
                if node.status == "done":
                    assert node.known.value == textbook.returned[node.name]

            for node, window in zip(step.path, step.windows, strict=True):
                done = sum(child.name in returned for child in nodes[node.name].children)
                assert window[:2] == textbook.windows[node.name][done]
                for bound, source in zip(window[:2], window[2:], strict=True):
                    assert source.known.value == bound if source else math.isinf(bound)
            if number:
                assert told["depth"] == len(step.path) - 1
                assert [told["alpha"], told["beta"]] == list(map(as_json, step.windows[-1][:2]))
            if name in returned:
                value, bound = step.node.known
                assert (told["value"], told["bound"]) == (as_json(value), bound)
        assert number == run.trace.steps and entered == textbook.order


@pytest.mark.parametrize("algorithm", ["minimax", "expectimax"])
def test_an_open_node_s_bound_is_true_with_chance(algorithm):
    for run, tree in runs(15, chance=True, algorithm=algorithm, successors="listed"):
        true = {n.name: oracle.value_of(n, algorithm == "expectimax") for n in oracle.walk(tree)}
        for number in range(run.trace.steps + 1):
            for node in filter(lambda node: node.known, run.step(number).path):
                value, bound = node.known
                assert value <= true[node.name] or bound == "upper"
                assert value >= true[node.name] or bound == "lower"


@pytest.mark.parametrize(("branching", "depth"), [(1, 5), (2, 1), (2, 7), (3, 4), (4, 3), (5, 2)])
@pytest.mark.parametrize("root_player", ["max", "min"])
def test_the_best_order_meets_knuth_and_moore_s_bound(branching, depth, root_player):
    for seed in range(4):
        tree = {"branching": branching, "depth": depth, "seed": seed, "root_player": root_player}
        best, typed, worst = (solve("game", **tree, arrange=a) for a in ("best", "typed", "worst"))
        assert best.verdict.value == typed.verdict.value == worst.verdict.value
        assert best.result()["leaves"] == oracle.knuth_moore(branching, depth)
        assert typed.problem.fewest_leaves == oracle.knuth_moore(branching, depth)


@pytest.mark.parametrize("arrange", ["best", "worst"])
def test_arranging_sorts_each_player_s_moves_by_their_true_values(arrange):
    random = Random(arrange)
    for _ in range(40):
        tree = random_tree(random, chance=True)
        run = solve("game", **as_options(tree), algorithm="minimax", arrange=arrange)
        assert run.verdict.value == oracle.value_of(tree)
        for node in oracle.walk(tree):
            highest_first = (node.player == "max") == (arrange == "best")
            ordered = sorted(node.children, key=oracle.value_of, reverse=highest_first)
            expected = node.children if node.player == "chance" else ordered
            assert run.problem.tree.children[node.name] == [child.name for child in expected]


def test_fewest_leaves_is_the_least_over_all_orders():
    random, tried = Random(1), 0
    while tried < 150:
        tree = random_tree(random, random.randint(2, 4))
        if math.prod(math.factorial(len(node.children)) for node in oracle.walk(tree)) <= 300:
            least = min(len(oracle.AlphaBeta(each).evaluated) for each in oracle.every_order(tree))
            assert solve("game", **as_options(tree)).problem.fewest_leaves == least
            tried += 1
