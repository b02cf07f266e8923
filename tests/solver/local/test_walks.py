"""Each move of hill climbing and of annealing, checked by brute force."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from solver import solve
from solver.family import prepare
from solver.local.problems.queens import attacking_pairs
from tests.solver.local import oracle


class Board:
    """A problem as the oracle sees it. A higher score is better."""

    kind, sign, top = "queens", -1, 0

    def __init__(self, random):
        self.options = {"size": random.choice([1, 2, 3, 4, 5, 6, 6, 8])}

    def read(self, state):
        return tuple(map(int, state.split(",")))

    def score(self, rows):
        return -oracle.attacks(rows)

    def neighbours(self, rows):
        return oracle.boards_one_move_from(rows)


class Hills:
    kind, sign, read = "landscape", 1, int

    def __init__(self, random):
        self.heights = [random.randint(-3, 3) / 2 for _ in range(random.randint(1, 25))]
        self.options, self.top = {"text": " ".join(map(str, self.heights))}, max(self.heights)

    def score(self, place):
        return self.heights[place - 1]

    def neighbours(self, place):
        return oracle.places_beside(place, self.heights)


def walk(world, **options):
    """Checks what every run has in common, and gives its steps with their states and scores."""
    run = solve(world.kind, **world.options, **options)
    result, steps = run.result(), list(run.steps())
    assert result["path"] == [step["state"] for step in steps if step["event"] != "refused"]
    for step in steps:
        step["state"] = world.read(step["state"])
        step["score"] = world.score(step["state"])
        assert step["value"] == world.sign * step["score"]
    scores = [step["score"] for step in steps]
    assert (result["start_value"], result["value"]) == (steps[0]["value"], steps[-1]["value"])
    assert (
        world.score(world.read(result["best"])) == world.sign * result["best_value"] == max(scores)
    )
    assert world.top not in scores[:-1]
    assert result["outcome"] == ("found" if scores[-1] == world.top else "stuck")
    return steps


def test_attacks_and_neighbours_are_those_of_brute_force():
    random = Random(1)
    for size in [*range(1, 10)] * 10 + [16]:
        rows = tuple(random.randint(1, random.choice([1, size, size])) for _ in range(size))
        problem = prepare("queens", {"start": ",".join(map(str, rows))}).problem
        state = problem.start
        assert problem.value(state) == len([*attacking_pairs(state)]) == oracle.attacks(rows)
        ours = [(problem.spell(problem.after(state, m)), v) for m, v in problem.neighbours(state)]
        boards = oracle.boards_one_move_from(rows)
        assert ours == [(",".join(map(str, board)), oracle.attacks(board)) for board in boards]


def test_the_textbook_s_board_has_seventeen_attacks_and_eight_moves_to_twelve():
    start = "5,6,7,4,5,6,7,6"
    results = [solve("queens", start=start, seed=s, max_steps=1).result() for s in range(800)]
    assert {(result["start_value"], result["value"]) for result in results} == {(17, 12)}
    ties = Counter(result["path"][1] for result in results)
    assert len(ties) == 8 and all(70 < count < 130 for count in ties.values())


@pytest.mark.parametrize("make", [Board, Hills])
def test_hill_climbing_takes_a_steepest_move_for_as_long_as_its_rules_allow(make):
    events = Counter()
    for seed in range(200):
        random = Random(seed)
        world, sideways, restarts = make(random), random.choice([0, 1, 3]), random.choice([0, 0, 2])
        steps, level = walk(world, seed=seed, sideways=sideways, restarts=restarts), 0
        for before, after in pairwise([*steps, {"event": "end"}]):
            if before["score"] == world.top:
                break
            neighbours = world.neighbours(before["state"])
            gain = max(map(world.score, neighbours)) - before["score"]
            if gain > 0 or (gain == 0 and level < sideways):
                assert after["event"] == ("better" if gain else "level")
                assert after["state"] in neighbours and after["score"] == before["score"] + gain
            else:
                assert after["event"] == ("restart" if restarts else "end")
                restarts -= 1
            level = level + 1 if after["event"] == "level" else 0
            events[after["event"]] += 1
    assert min(events[event] for event in ("better", "level", "restart", "end")) > 20


def test_the_count_of_sideways_moves_begins_again_after_a_gain():
    def outcomes(sideways):
        options = {"text": "1 1 2 2 3 3 4", "start": 1, "sideways": sideways}
        result = solve("landscape", **options).result()
        return result["outcome"], result["path"]

    assert outcomes(0) == ("stuck", [1])
    assert outcomes(1) == ("found", [1, 2, 3, 4, 5, 6, 7])


def test_starts_and_restarts_are_spread_evenly():
    boards = solve("queens", size=3, restarts=2700).steps()
    restarts = Counter(step["state"] for step in boards if step["event"] == "restart")
    assert len(restarts) == 27 and all(60 < count < 140 for count in restarts.values())
    starts = Counter(
        solve("landscape", text="1 2 3 4", seed=seed).result()["path"][0] for seed in range(400)
    )
    assert len(starts) == 4 and all(70 < count < 130 for count in starts.values())


@pytest.mark.parametrize("make", [Board, Hills])
def test_annealing_cools_and_takes_a_worse_move_with_its_stated_chance(make):
    draws = {True: [], False: []}  # By whether the chance is above a third.
    for seed in range(150):
        random = Random(seed)
        world, first, cooling = make(random), random.choice([0.5, 4]), random.choice([0.5, 0.97])
        steps = walk(world, algorithm="annealing", seed=seed, temperature=first, cooling=cooling)
        for number, (before, after) in enumerate(pairwise(steps)):
            neighbours, tried = world.neighbours(before["state"]), world.sign * after["tried_value"]
            gain, temperature = tried - before["score"], first * cooling**number
            chance = math.exp(min(gain, 0) / temperature)
            assert math.isclose(after["temperature"], temperature) and temperature >= first / 100
            assert math.isclose(after["chance"], chance, abs_tol=1e-9)
            if after["event"] == "refused":
                assert gain < 0 and after["state"] == before["state"]
                assert tried in map(world.score, neighbours)
            else:
                assert after["event"] == ("better" if gain > 0 else "worse" if gain else "level")
                assert after["state"] in neighbours and after["score"] == tried
            if gain < 0:
                draws[chance > 1 / 3].append((chance, after["event"] == "worse"))
        assert steps[-1]["score"] == world.top or first * cooling ** (len(steps) - 1) < first / 100
    for group in draws.values():
        expected, taken = map(sum, zip(*group, strict=True))
        deviation = math.sqrt(sum(chance * (1 - chance) for chance, _ in group))
        assert expected > 25 and abs(taken - expected) < 3.5 * deviation


@pytest.mark.parametrize("temperature", [0.5, 2])
def test_annealing_crosses_a_valley_as_often_as_it_should(temperature):
    # To succeed in two steps, it must accept the way down, and then draw the way on.
    rules = {"algorithm": "annealing", "temperature": temperature, "max_steps": 2}
    result = solve("landscape", text="1 0 2", start=1, trials=10_000, **rules).result()
    assert result["success_rate"] == pytest.approx(math.exp(-1 / temperature) / 2, abs=0.01)


def test_annealing_draws_every_neighbour_equally_often():
    hot = {"algorithm": "annealing", "temperature": 10**9, "max_steps": 1}
    runs = (solve("queens", start="1,2,1,4", seed=seed, **hot) for seed in range(1200))
    drawn = Counter(run.result()["path"][1] for run in runs)
    assert len(drawn) == 12 and all(65 < count < 135 for count in drawn.values())


@pytest.mark.parametrize(("cooling", "outcome", "steps"), [(0, "stuck", 1), (1, "stopped", 50)])
@pytest.mark.parametrize("temperature", ["0.000001", 10**9])
def test_annealing_at_the_ends_of_its_ranges(temperature, cooling, outcome, steps):
    rules = {"temperature": temperature, "cooling": cooling, "max_steps": 50}
    result = solve("queens", size=3, algorithm="annealing", **rules).result()
    assert (result["outcome"], result["steps"]) == (outcome, steps)
