import math
from collections import defaultdict
from random import Random

import pytest

from solver import solve
from tests.solver.games import oracle
from tests.solver.games.random_trees import as_options, random_tree, shown


def sample(problem, **options):
    return solve(problem, algorithm="mcts", **options)


def test_a_seed_fixes_the_run():
    first, again, other = (list(sample("tictactoe", seed=seed).steps()) for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize("seed", range(12))
def test_every_step_shows_the_counts_and_bounds_that_the_search_used(seed):
    random = Random(seed)
    tree, exploration = random_tree(random, chance=seed % 2), random.choice([0, 0.5, 2])
    options = {"seed": seed, "exploration": exploration, "max_depth": random.choice([None, 2])}
    run = sample("game", **as_options(tree), **options, playouts=30)
    nodes = {node.name: node for node in oracle.walk(tree)}
    low, high = min(n.value for n in nodes.values()), max(n.value for n in nodes.values())
    outcomes, in_tree = defaultdict(list), {tree.name}

    def ucb(parent, child):
        seen = outcomes[child.name]
        share = (sum(seen) / len(seen) - low) / (high - low) if high > low else 0.5
        bonus = exploration * math.sqrt(math.log(len(outcomes[parent.name])) / len(seen))
        return (share if parent.player == "max" else 1 - share) + bonus

    for told in list(run.steps())[1:]:
        step = run.step(told["step"])
        assert (told["event"], told["node"]) == (step.event, step.node.name)
        if step.event == "select":
            for parent, chosen in zip(step.path, step.path[1:], strict=False):
                if parent.player != "chance":
                    bounds = [sum(child.ucb_terms) for child in parent.children]
                    assert bounds == pytest.approx([ucb(parent, c) for c in parent.children])
                    assert chosen is parent.children[bounds.index(max(bounds))]
        elif step.event == "expand":
            assert step.adds_a_node == (step.node.name not in in_tree)
            in_tree.add(step.node.name)
        elif step.event == "playout":
            end = [step.node, *step.played_out][-1]
            assert end.is_leaf and step.outcome == nodes[end.name].value == told["value"]
            assert end.name == run.result()["evaluated"][step.leaves - 1]
        else:
            for node in step.path:
                outcomes[node.name].append(step.outcome)
        assert step.visited == len(in_tree)
        assert step.root.visits == step.number // 4 == sum(c.visits for c in step.root.children)
        for node in shown(step.root):
            assert (node.visits, node.total) == (len(outcomes[node.name]), sum(outcomes[node.name]))
            assert (node.status == "done") == (node.name in in_tree)
            assert not node.known or node.known.bound == "mean"


@pytest.mark.parametrize(
    ("problem", "start", "move"),
    [
        ("tictactoe", "XX.OO....", "3"),
        ("tictactoe", "XX.OO.X..", "6"),
        ("tictactoe", "XX..O....", "3"),
        ("tictactoe", "X..OO...X", "6"),
        ("connect4", "121212", "1"),
        ("connect4", "12121", "1"),
    ],
)
def test_it_takes_a_win_and_blocks_a_loss(problem, start, move):
    for seed in (1, 2):
        result = sample(problem, start=start, seed=seed, playouts=600).result()
        assert (result["move"], result["exact"], result["outcome"]) == (move, False, "sampled")


@pytest.mark.parametrize("in_a_playout", [False, True])
def test_chance_is_sampled_in_proportion(in_a_playout):
    chances = {"B": 0.1, "C": 0, "D": 0.6, "E": 0.3}
    lines = ["A: B C D E", "player(A) = chance"]
    lines += [f"p({name}) = {chance}\nvalue({name}) = 1" for name, chance in chances.items()]
    if in_a_playout:
        # The first playout adds only S, so it meets A below the tree.
        text = "\n".join(["R: S", "S: A", *lines])
        ends = [
            sample("game", text=text, playouts=1, seed=n).trace.last_name(0) for n in range(600)
        ]
    else:
        ends = sample("game", text="\n".join(lines), playouts=600).result()["evaluated"]
    assert {name: ends.count(name) / 600 for name in chances} == pytest.approx(chances, abs=0.05)
    assert "C" not in ends


def test_a_game_that_is_over_has_a_value_and_no_move():
    result = sample("tictactoe", start="XXXOO....").result()
    assert (result["value"], result["move"], result["exact"]) == (1, None, False)
