import json

import pytest
from click.testing import CliRunner

from searchscope.cli import main
from solver import solve
from solver.problems import PROBLEMS

TIED = "S -> B 1\nS -> A 1\nS -> C 4\nB -> C 1\nC -> D 9\nC -> G 9\nstart = S\ngoal = G"


def choices(page):
    buttons = [e for e in page["choices"].inside if e.attributes.get("id", "").startswith("choice")]
    return [(e.text, e.attributes["data-go"].removeprefix("picks=")) for e in buttons]


def pick(visit, names, **query):
    page = visit("/graph/predict", **query)
    for name in names:
        page = visit("/graph/predict", **query, picks=dict(choices(page))[name])
    return page


@pytest.mark.parametrize("kind", PROBLEMS)
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "astar", "iddfs"])
def test_every_problem_can_be_predicted_to_a_score(visit, kind, algorithm):
    picks = ""
    for _ in range(2):
        page = visit(f"/{kind}/predict", algorithm=algorithm, questions=2, picks=picks)
        labels = [label for label, _ in choices(page)]
        assert len(labels) > 1
        assert labels == sorted(labels)
        picks = choices(page)[0][1]
    page = visit(f"/{kind}/predict", algorithm=algorithm, questions=2, picks=picks)
    assert "of 2 steps" in page["status"].text


@pytest.mark.parametrize(
    ("kind", "query"),
    [
        ("graph", {"text": TIED, "algorithm": "ucs"}),
        ("puzzle", {"algorithm": "ucs"}),
        ("river", {"algorithm": "ucs"}),
        ("grid", {"algorithm": "ucs", "text": "...\n...\n...", "start": "1,1"}),
    ],
)
def test_runs_that_part_at_the_next_step_look_alike(visit, kind, query):
    seen, orders = [], []
    for ties in ("oldest", "newest"):
        orders.append(solve(kind, **query, ties=ties, max_steps=2).order())
        page = visit(f"/{kind}/predict", **query, ties=ties)
        shown = [e for e in page["predict"].inside if e.attributes.get("name") != "ties"]
        leaves = [e.text for e in shown if not e.inside and "Ties" not in e.text]
        seen.append(([(e.tag, e.attributes) for e in shown], leaves))
    assert orders[0] != orders[1]
    assert seen[0] == seen[1]


def test_ties_wrong_picks_stale_copies_and_forced_steps(visit):
    query = {"text": TIED, "algorithm": "ucs"}
    assert "only choice: S." in pick(visit, "", **query)["status"].text
    assert "A only lost a tie with B at g = 1" in pick(visit, "A", **query)["status"].text
    said = pick(visit, "AC", **query)["status"].text
    assert "C has g = 2, but A has g = 1" in said
    assert "only choice: C. 1 outdated copy was discarded." in said
    assert "predicted 1 of 3 steps. 1 other pick" in pick(visit, "ACD", **query)["status"].text


def test_a_stretch_can_begin_deep_in_a_long_run(visit):
    page = visit("/puzzle/predict", start="867254301", algorithm="bfs", step=150, max_steps=200)
    assert len(choices(page)) == 40
    assert "none of which is next" in page["choices"].text


@pytest.mark.parametrize("picks", ["x", "99", "1--2"])
def test_picks_from_elsewhere_are_refused(visit, picks):
    assert "different search" in visit("/graph/predict", 400, picks=picks)["main"].text


def test_a_match_is_a_link_to_a_right_answer(visit, client, parse):
    page = visit("/graph/check", answer="arad sibiu fagaras", ties="newest")
    assert "Rimnicu Vilcea" in page["frontier"].text
    links = [e.attributes["href"] for e in page["status"].inside if e.tag == "a"]
    assert links
    for link in links:
        assert "Correct." in parse(client.get(link).text)["status"].text


@pytest.mark.parametrize("answer", ["Arad </textarea><b>Sibu", "Arad " * 4001], ids=["tag", "long"])
def test_a_bad_answer_stays_in_its_box(visit, answer):
    page = visit("/graph/check", 400, answer=answer)
    assert page["answer"].text.strip() == answer.strip()
    assert page["error-answer"].text


@pytest.mark.parametrize(
    ("answer", "code", "status", "field", "value"),
    [
        ("arad sibiu rimnicu vilcea fagaras pitesti", 0, 200, "correct", True),
        ("Arad Zerind", 1, 200, "expected", "Sibiu"),
        ("Arad Sibu", 2, 400, "option", "answer"),
    ],
)
def test_the_command_and_the_api_agree(client, answer, code, status, field, value):
    ran = CliRunner().invoke(main, ["check", "graph", "--answer", answer, "--json"])
    response = client.get("/api/graph/check", query_string={"answer": answer})
    assert (ran.exit_code, response.status_code) == (code, status)
    assert json.loads(ran.stdout) == response.json
    assert response.json[field] == value


def test_the_command_gives_matches_as_flags():
    ran = CliRunner().invoke(main, ["check", "graph", "--answer", "Arad Sibiu Fagaras"])
    assert "--algorithm greedy" in ran.stdout
