import math
import os
import pickle
from itertools import product
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, audit_heuristic, solve
from solver.family import prepare
from solver.formats.grids.grid_file import read_grid
from solver.formats.kinds import kind_of
from solver.formats.reading.source import Source
from solver.formats.store import Store
from solver.problems.grid import GridProblem

HEURISTICS = ("octile", "manhattan", "euclidean", "zero")
ROWS = ["S.#.", ".3#G", "...."]
MAZE = ["S..#.", "##.#.", ".#.#.", ".#.#.", "....G"]
RANDOM = ["S.###", "####.", "..#.#", "...##", "..#.G"]
MAP = "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSWO.\n"


def problem(**options):
    return prepare("grid", options).problem


def oracle(rows, moves):
    cost = {
        (x, y): 1 if cell == "." else int(cell)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell != "#"
    }
    graph = nx.DiGraph()
    graph.add_nodes_from(cost)
    for (x, y), (a, b) in product(cost, cost):
        length = math.hypot(a - x, b - y)
        if 0 < length < (2 if moves == 8 else 1.1) and (a, y) in cost and (x, b) in cost:
            graph.add_edge((x, y), (a, b), weight=length * cost[a, b])
    return graph


@st.composite
def grids(draw):
    width = draw(st.integers(2, 6))
    rows = st.lists(st.text("....##129", min_size=width, max_size=width), min_size=1, max_size=6)
    return draw(rows.filter(lambda rows: "".join(rows).strip("#")))


@settings(max_examples=60, deadline=None)
@given(rows=grids(), moves=st.sampled_from((4, 8)), heuristic=st.sampled_from(HEURISTICS))
def test_answers_and_soundness_are_true(rows, moves, heuristic):
    grid, graph = GridProblem(rows, moves=moves, heuristic=heuristic), oracle(rows, moves)
    least = nx.single_source_dijkstra_path_length(graph, grid.place(grid.start))
    least = least.get(grid.place(grid.goal))
    assert grid.soundness in (None, audit_heuristic(grid).soundness)
    for algorithm in ("astar", "ucs", "bidirectional", "bfs", "dfs", "greedy"):
        result = solve(grid, algorithm=algorithm).result()
        if least is None:
            assert result["outcome"] == "unreachable"
        else:
            assert result["best_cost"] == pytest.approx(least)
            assert (result["optimal"] == "proven") == (result["cost"] == pytest.approx(least))


@pytest.mark.parametrize("heuristic", ["octile", "euclidean"])
@pytest.mark.parametrize("walls", [0, 20])
def test_rounding_reopens_nothing(heuristic, walls):
    grid = problem(example="random", size=70, walls=walls, goal="69,68", heuristic=heuristic)
    order = solve(grid, ties="newest").order()
    assert len(order) == len(set(order))
    assert not audit_heuristic(grid).inconsistent_edges


def test_the_default_heuristic_suits_the_moves():
    assert problem().heuristic_name == "octile"
    assert problem(moves=4).heuristic_name == "manhattan"
    assert not problem(heuristic="manhattan").soundness.admissible
    assert not solve("grid", heuristic="manhattan").verdict.guaranteed


def test_moves_come_in_a_fixed_order():
    grid = problem(text=".../.S./...")
    actions = [grid.action(grid.start, cell) for cell, _ in grid.moves(grid.start)]
    assert " ".join(actions) == "up left right down up-left up-right down-left down-right"


def test_a_seed_always_gives_the_same_grid():
    assert problem(example="maze", size=5, seed=2).typed().split() == MAZE
    assert problem(example="random", size=5, walls=40).typed().split() == RANDOM
    assert problem(example="random", size=100).typed().count("#") == pytest.approx(2000, abs=100)


@pytest.mark.parametrize("size", [4, 11])
def test_a_maze_has_one_way_between_any_two_cells(size):
    text = problem(example="maze", size=size).typed().replace("S", ".").replace("G", ".")
    assert nx.is_tree(oracle(text.split(), 8).to_undirected())


@pytest.mark.parametrize(
    "text",
    [
        "S.#./.3#G/....",
        "\ufeff\r\n  s.#. \r\n\r\n  .3#g\r\n  ....\r\n",
        "S . # .\n. 3 # G\n. . . .",
        'S;.;"#";.;\n.;3;#;G;\n.;.;.;.;\n;;;;',
        "Ｓ．＃．\n．３＃Ｇ\n．．．．",
        "S.#.\n.3#G\n….",
        "sep=,\nWeek 3 map,,,\nS,.,#,.\n.,3.0,#,G\n.,.,.,.",
        "```text\nS.#.\n.3#G\n....\n```",
    ],
)
def test_ordinary_mess_reads_the_same(text):
    assert read_grid(text, "text") == ROWS


def test_a_moving_ai_map_is_read_from_a_file(tmp_path):
    (file := tmp_path / "a.map").write_text(MAP, "utf-16")
    assert problem(file=file).typed() == "S.##\n.##G"


def test_a_stored_grid_is_read_and_can_go_to_a_worker(tmp_path):
    store = Store(tmp_path)
    with store.in_use():
        grid = problem(stored=store.save("grid", {"rows": ROWS}), moves=4)
    assert solve(pickle.loads(pickle.dumps(grid))).result()["cost"] == 6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MAP, True),
        ("..#\n.x.\n...", True),
        (".,#\n.,.", True),
        ("1,2\n2,3", False),
        ("1 2 2.5\n2 3 1", False),
        ("# roads\nS -> G 1", False),
        ("", False),
    ],
)
def test_grids_are_told_from_graphs(text, expected):
    assert (kind_of(Source(text)) == "grid") == expected


@pytest.mark.parametrize(
    ("options", "option", "cause"),
    [
        ({"text": "...\n\n.."}, "text", "Line 3 is 2 wide"),
        ({"text": "010\n000"}, "wall", "“0”"),
        ({"text": "1 12\n1 1 1"}, "text", "gap beside “12”"),
        ({"text": "S  \n # \n  G"}, "text", "begin with a space"),
        ({"text": "1,,1\n1,,1"}, "text", "empty cell"),
        ({"text": "SxxG\n...."}, "text", "Line 1 has “x”"),
        ({"text": "NaN,1,1\n1,1,1"}, "text", "Line 1 has “N”"),
        ({"text": "..ab\n...."}, "text", "Line 1 has “a”"),
        ({"text": "##"}, "text", "no floor"),
        ({"text": "S.S"}, "text", "more than one S"),
        ({"text": "." * 1025}, "text", "1,024"),
        ({"text": MAP.replace("height 2", "height 3")}, "text", "4 × 3"),
        ({"text": "..", "example": "maze"}, "example", "not both"),
        ({"example": "maze", "walls": 5}, "walls", "random"),
        ({"example": "maze", "size": 1025}, "size", "1,024"),
        ({"start": "12,0"}, "start", "0,0 to 11,6"),
        ({"goal": "6,1"}, "goal", "is a wall"),
        ({"goal": "a1"}, "goal", "x,y"),
    ],
)
def test_mistakes_name_their_cause(options, option, cause):
    with pytest.raises(InputError, match=cause) as caught:
        problem(**options)
    assert caught.value.option == option


@pytest.mark.parametrize("start", ["2,1", "(2, 1)", "2 1", "２，１"])
def test_a_cell_may_be_typed_in_several_ways(start):
    assert problem(start=start).settings()["start"] == "2,1"


@pytest.mark.skipif("SEARCHSCOPE_SAMPLES" not in os.environ, reason="needs the sample files")
@pytest.mark.parametrize(
    ("name", "share"),
    [
        ("arena", slice(None)),
        ("lak110d", slice(None)),
        ("lak303d", slice(0, None, 15)),
        ("maze512-32-9", slice(3)),
    ],
)
def test_moving_ai_scenarios(name, share):
    file = Path(os.environ["SEARCHSCOPE_SAMPLES"], "maps", f"{name}.map")
    for line in Path(f"{file}.scen").read_text().splitlines()[1:][share]:
        x, y, a, b, length = line.split()[4:]
        result = solve("grid", file=file, start=f"{x},{y}", goal=f"{a},{b}").result()
        assert result["cost"] == pytest.approx(float(length), rel=1e-5)
        assert len(result["order"]) == len(set(result["order"]))
