"""Links and lessons rely on these runs. If one changes, fix the code and leave the figures."""

import pytest

from solver import solve

ANNEALING = {"algorithm": "annealing"}


@pytest.mark.parametrize(
    ("kind", "options", "first", "last", "moves", "steps"),
    [
        ("queens", {}, "2,7,7,3,4,4,6,7", "2,7,5,3,1,4,6,8", 3, 3),
        ("queens", {"seed": 2, "sideways": 100}, "8,8,1,1,7,6,6,3", "5,8,4,1,7,2,6,3", 7, 7),
        (
            "queens",
            {"seed": 10**9, "size": 6, "restarts": 20},
            "4,4,5,3,3,4",
            "4,1,5,2,6,3",
            24,
            24,
        ),
        ("queens", ANNEALING, "2,7,7,3,4,4,6,7", "1,6,8,3,7,4,2,5", 294, 590),
        ("landscape", {"example": "foothills", "seed": 3, "restarts": 5}, 5, 13, 4, 4),
        ("landscape", {"example": "foothills", **ANNEALING, "start": 1, "seed": 2}, 1, 13, 32, 48),
    ],
)
def test_a_seed_always_gives_the_same_run(kind, options, first, last, moves, steps):
    result = solve(kind, **options).result()
    start, *rest = result["path"]
    assert (start, rest[-1], len(rest), result["steps"]) == (first, last, moves, steps)
