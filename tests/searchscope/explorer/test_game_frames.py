"""What the explorer says and draws at each step of a game search."""

import json
import re
from itertools import combinations

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from searchscope.explorer.frame import frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import ViewOptions
from searchscope.scenes.text import text_width
from searchscope.templating import render
from solver import solve
from solver.games.family import GAMES

CHAIN = "\n".join(f"n{i}: n{i + 1}" for i in range(3000)) + "\nvalue(n3000) = 7"
WORDY = """
"<b>the opening position</b>": "a rather long move" "a rather long reply" 東京
"a rather long move": x y
player("a rather long move") = chance
value(x) = -1234567.25
value(y) = 1/3
value("a rather long reply") = 999999999
value(東京) = 0
"""
RUNS = [
    *(("game", {"example": "deep", "algorithm": name}) for name in GAMES.algorithms),
    ("game", {"example": "tie", "prune": "strict", "successors": "reversed"}),
    ("game", {"example": "chance", "algorithm": "mcts"}),
    ("game", {"text": WORDY, "algorithm": "minimax"}),
    ("game", {"text": WORDY, "algorithm": "mcts"}),
    ("game", {"text": "value(A) = 2"}),
    ("game", {"text": "value(A) = 2", "algorithm": "mcts"}),
    ("game", {"text": "[1, [2, [3, [4], 5]], [[6]]]", "root_player": "min"}),
    ("game", {"text": str([[-100.5, 7]] * 3 + list(range(90)))}),
    ("game", {"branching": 5, "depth": 5, "algorithm": "expectimax"}),
    ("game", {"branching": 3, "depth": 3, "algorithm": "expectimax"}),
    ("game", {"branching": 3, "depth": 4}),
    ("game", {"text": str([[[-1000.25, 7], [3, 4]], [[5, 6], [-2000.75, 1]]])}),
    ("tictactoe", {"max_depth": 5}),
    ("tictactoe", {"max_depth": 0}),
    ("tictactoe", {"start": "XXXOO...."}),
    ("tictactoe", {"start": "XO..X...O", "algorithm": "mcts"}),
    ("connect4", {"max_depth": 5, "successors": "best"}),
    ("connect4", {"algorithm": "mcts", "max_depth": 3}),
]


def frame(step, kind="game", **options):
    return frame_of(solve(kind, **options), ViewOptions(step=step), Host())


def sentence(step, kind="game", **options):
    return str(frame(step, kind, **options).sentence())


def lit(step, **options):
    return [str(line.text) for line in frame(step, **options).code() if line.ran]


def boxes(drawing):
    for spot in drawing.spots:
        # A triangle leaves its corners free, and its name goes there.
        x, y = spot.face.width / (2 if spot.face.shape == "box" else 5), spot.face.height / 2
        yield spot.name, spot.x - x, spot.y - y, spot.x + x, spot.y + y
    for label in drawing.labels:
        width = text_width(str(label.text), 16)
        left = label.x - width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
        yield str(label.text), left, label.y - 12, left + width, label.y


@pytest.mark.parametrize(("kind", "options"), RUNS, ids=range(len(RUNS)))
def test_every_step_is_drawn_inside_its_picture_with_nothing_overlapping(parse, kind, options):
    run, host = solve(kind, max_steps=400, **options), Host()
    last = run.trace.steps
    for step in {*range(min(last, 30)), *range(30, last, 13), last}:
        shown = frame_of(run, ViewOptions(step=step), host)
        drawing = shown.picture().values["drawing"]
        placed = list(boxes(drawing))
        for name, left, top, right, bottom in placed:
            assert 0 <= left < right <= drawing.width, (step, name)
            assert 0 <= top < bottom <= drawing.height, (step, name)
        for a, b in combinations(placed, 2):
            assert a[3] <= b[1] or b[3] <= a[1] or a[4] <= b[2] or b[4] <= a[2], (step, a, b)
        page = parse(str(render(shown.template, frame=shown)))
        assert str(shown.sentence()) in page["status"].text
        assert any(line.ran for line in shown.code())
        assert len(shown.row()) == len(shown.columns())


def test_a_small_tree_keeps_its_layout_from_step_to_step():
    drawings = [frame(step, example="deep").picture().values["drawing"] for step in range(30)]
    assert len({tuple((spot.x, spot.y, spot.face) for spot in d.spots) for d in drawings}) == 1


def test_the_cut_of_the_textbook_tree_is_drawn_as_a_bound():
    drawing = frame(9).picture().values["drawing"]
    spots = {spot.name: spot for spot in drawing.spots}
    assert [spots[name].inside for name in "ABCD"] == ["≥ 3", "3", "≤ 2", ""]
    assert [name for name, spot in spots.items() if spot.role == "pruned"] == ["I", "J"]
    assert sum(bool(link.cut_at) for link in drawing.links) == 2
    windows = [label.text for label in drawing.labels if label.role == "window"]
    assert windows == ["α = 3", "β = +∞"] * 2


@pytest.mark.parametrize(
    ("step", "options", "told"),
    [
        (3, {}, "The leaf E is worth 3. So its parent, B, is worth at most 3. β falls to 3."),
        (4, {}, "The leaf F is worth 12. MIN already has as good a choice."),
        (7, {}, "Entered C, where MIN picks the lowest value. It starts with α = 3 and β = +∞."),
        (9, {}, "C is worth at most 2, but MAX can already get 3 through B."),
        (9, {}, "MAX will never let play reach C. So I and J are pruned."),
        (23, {"example": "deep"}, "L is worth at most 1, but MAX can already get 7 through B."),
        (17, {"example": "deep"}, "E is worth at least 8, but MIN can already hold MAX to 7"),
        (28, {"example": "deep"}, "So G is pruned."),
        (7, {"text": "[[7], [7, 1]]"}, "MAX gains nothing by C. So F is pruned."),
        (6, {"text": "[[7], [7, 1]]", "prune": "strict"}, "a tie does not prune"),
        (8, {"text": "[5, [[[2, 9]], 7]]"}, "A cut below it hides"),
        (21, {"example": "chance", "algorithm": "minimax"}, "1/4 × 8 + 3/4 × 2 = 3.5."),
        (6, {"algorithm": "expectimax"}, "1/3 × 3 + 1/3 × 12 + 1/3 × 8 = 23/3."),
    ],
)
def test_a_step_says_what_it_did_and_why(step, options, told):
    assert told in sentence(step, **options)


def test_the_pseudocode_follows_the_player_and_the_rule():
    update = "v = min(v, value(child, α, β))"
    assert lit(3) == ["if it is a leaf: return its value", update, "β = min(β, v)"]
    assert lit(4) == ["if it is a leaf: return its value", update]
    assert lit(9) == ["if v ≤ α: prune the rest, and return v"]
    assert lit(9, prune="strict") == ["if v < α: prune the rest, and return v"]


def test_a_depth_limit_states_its_evaluation_and_a_forced_win_is_called_one(visit):
    page = visit("/connect4", step="end")
    assert "a deeper one may disagree" in page["status"].text
    assert "lines still open to X" in page["evaluation"].text
    assert "the win is forced" in visit("/connect4", start="4455", step="end")["status"].text


def test_a_tree_far_deeper_than_the_recursion_limit_is_shown(visit):
    page = visit("/game", text=CHAIN, step=3001)
    assert "The leaf n3000 is worth 7." in page["status"].text


def test_a_name_stays_text(client):
    html = client.get("/game", query_string={"text": WORDY, "algorithm": "minimax"}).text
    assert "<b>the opening" not in html and "&lt;b&gt;the opening" in html


def test_a_generated_tree_takes_the_seed_unless_it_has_its_own(visit):
    def text(**options):
        return solve("game", example="random", **options).problem.text

    assert text(seed=3) == text(tree_seed=3) == text(tree_seed=3, seed=4) != text(seed=4)
    assert visit("/game", example="random", seed=3)["option-tree_seed"].attributes["value"] == "3"
    page = visit("/game/compare", tree_seed=1, algorithm="mcts", vs_seed=2)
    assert page["b-stage"].text.count("eed: ") == 1


def test_a_leaf_is_drawn_as_it_was_typed():
    spots = (
        frame(7, text="[[1000.25, -12.125], [0.12345, 1234.56]]").picture().values["drawing"].spots
    )
    drawn = ["≥ −12.125", "−12.125", "≤ 0.12345", "1000.25", "−12.125", "0.12345", "1234.56"]
    assert [spot.inside for spot in spots] == drawn


def test_a_comparison_parts_at_the_first_cut_and_offers_an_algorithm_that_suits(visit):
    page = visit("/game/compare", vs_algorithm="minimax")
    assert page["parting"].attributes["data-go"] == "step=9"
    page = visit("/game", example="chance", algorithm="minimax")
    assert any("vs_algorithm=expectimax" in e.attributes.get("href", "") for e in page.elements)


def test_it_streams_every_step(client):
    with client.get("/game/stream?speed=30") as stream:
        assert re.findall(r"Step (\d+) of 15", stream.text) == list(map(str, range(16)))


@pytest.mark.parametrize("kind", GAMES.problems)
@pytest.mark.parametrize("format", ["svg", "csv", "markdown", "latex", "html", "slides"])
def test_it_is_exported(client, kind, format):
    exported = client.get(f"/{kind}/export?format={format}&max_steps=20&step=1")
    assert "where MAX picks the highest value" in exported.text


def test_a_changed_leaf_keeps_the_rest_of_the_text(client):
    text = "A: B C  # mine\nvalue(B) = 1  # was 2\nvalue(C) = 2"
    changed = client.post("/game/leaf", data={"text": text, "leaf": "B", "value": "－５"})
    assert changed.json["text"] == text.replace("= 1", "= -5")
    assert client.post("/game/leaf", data={"leaf": "Z", "value": "1"}).json["option"] == "leaf"


def test_the_commands_print_the_steps_and_the_verdict():
    def output(command):
        return CliRunner().invoke(main, command, catch_exceptions=False).stdout

    assert re.search(r"\n9 +cut +1 +C +≤ 2 +3 +\+∞ +I J\n", output("solve game"))
    assert "Moves: B: 3, C: ≤ 2, D: 2\nBest play: B → E\nExact" in output("solve game")
    cut = json.loads(output("steps game").splitlines()[9])
    assert (cut["event"], cut["bound"], cut["pruned"]) == ("cut", "upper", ["I", "J"])
