import pytest

from solver import InputError, audit_heuristic, solve
from solver.analysis.true_costs import least_costs
from solver.problems.river.problem import VARIANTS
from solver.problems.river.symmetry import class_depths, count_space, crossings_table
from tests.solver.problems.river_checker import least, read, replay, space

PUZZLES = [
    *((v, n, boat) for v in ("jealous", "missionaries") for n in (1, 3, 4) for boat in range(1, 5)),
    *(("wolf", 3, boat) for boat in range(1, 6)),
]
each_puzzle = pytest.mark.parametrize(("variant", "couples", "boat"), PUZZLES)


@each_puzzle
def test_the_named_moves_are_exactly_the_safe_ones(variant, couples, boat):
    river = VARIANTS[variant](couples, boat, symmetry=False)
    moves = [
        (read(river.name(state)), read(river.name(after)))
        for state in least_costs(river)
        for after, _ in river.moves(state)
    ]
    assert len(moves) == len(set(moves))
    assert set(moves) == set(space(variant, couples, boat).edges)


@each_puzzle
@pytest.mark.parametrize("symmetry", ["on", "off"])
def test_solutions_replay_and_are_shortest(variant, couples, boat, symmetry):
    for algorithm in ("bfs", "astar", "bidirectional"):
        options = {"couples": couples, "boat": boat, "symmetry": symmetry, "algorithm": algorithm}
        result = solve("river", variant=variant, **options).result()
        assert result["cost"] == least(variant, couples, boat)
        if result["cost"]:
            replay(result["actions"], variant, couples, boat)


@each_puzzle
def test_the_classes_share_out_the_states(variant, couples, boat):
    river, states = VARIANTS[variant](couples, boat), []
    for counts in class_depths(river):
        lefts = [frozenset(river.roll_call(left).split()) for left in river.states_in(counts)]
        assert len(lefts) == river.class_size(counts)
        states += [(left, "L" if counts[2] else "R") for left in lefts]
    assert set(states) == set(space(variant, couples, boat))
    assert count_space(river)[1] == len(states) == len(set(states))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("boat", [2, 3])
def test_the_estimate_is_consistent(variant, boat):
    river = VARIANTS[variant](3, boat, symmetry=False)
    result = audit_heuristic(river).result(river)
    assert (result["admissible"], result["consistent"]) == (True, True)


def test_the_table_of_least_crossings():
    table = crossings_table(12, 6)
    most = {boat: [n for n in row if row[n]] for boat, row in table.items()}
    assert most == {b: list(range(1, {2: 3, 3: 5}.get(b, 12) + 1)) for b in range(2, 7)}
    for boat in (2, 3, 4):
        assert all(table[boat][n] == least("jealous", n, boat) for n in range(1, 6))


def test_the_checker_lets_the_goat_eat():
    with pytest.raises(AssertionError, match="farmer wolf may not cross"):
        replay(["farmer wolf"], "wolf", 3, 2)


def test_too_many_named_missionaries_are_refused():
    with pytest.raises(InputError, match="limit is 7"):
        solve("river", variant="missionaries", couples=8, symmetry="off")


def test_the_wolf_says_that_it_ignores_couples():
    result = solve("river", variant="wolf", couples=50).result()
    assert result["cost"] == 7
    assert "no couples" in result["warnings"][0]
