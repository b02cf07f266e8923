from itertools import islice
from random import Random

import pytest

from searchscope.scenes.constraints import draw_problem
from searchscope.teaching.constraints import predicting, reasons
from solver import solve
from solver.constraints.teaching.predict import questions_after
from solver.constraints.teaching.predict_marks import judge, write_answer
from tests.solver.constraints.random_problems import PROBLEMS

FORWARD, CHAIN = {"inference": "forward"}, {"example": "chain", "algorithm": "ac3"}
DEAD_END = {"example": "late-failure", "step": 7}


def words(element):
    return " ".join(element.text.split())


@pytest.mark.parametrize(
    ("options", "answers", "said"),
    [
        ({}, "", "Q is next. Which of its values are illegal?"),
        ({"step": 3}, "c1", "Right. For NT, red would break WA != NT."),
        ({}, "c2", "Q = green stays: it breaks no constraint with what is assigned."),
        (FORWARD, "r240", "Right. Forward checking removes red from NT (WA != NT)"),
        (
            FORWARD,
            "r41",
            "You missed SA = red, which would break WA != SA. Q = red stays: Q is not",
        ),
        (FORWARD, "r", "Forward checking removes red from NT"),
        (
            {"example": "queens", "size": 4, **FORWARD},
            "r",
            "The whole answer: Q2 ≠ 1, 2; Q3 ≠ 1, 3; Q4 ≠ 1, 4.",
        ),
        ({"variables": "mrv", "step": 1}, "n8", "Nearly. NT is the first of those with the fewest"),
        ({"variables": "mrv", "step": 1}, "n1", "(2). Q has more legal values (3)."),
        ({"variables": "mrv-degree"}, "n1", "degree (5). WA has as few values, but its degree is"),
        ({"values": "lcv", "step": 1}, "c0_v2", "values (1). Q = green rules out more (3)."),
        (CHAIN, "r1", "A = 4, which has no support in B (A < B). A = 1 stays: it has the support"),
        (CHAIN, "r18", "B = 1 stays: this arc narrows only A."),
        ({"inference": "mac"}, "r1", "it has the support of NT = green, SA = green."),
        (DEAD_END, "b1", "V is the latest variable that has a legal value untried. WA was"),
        ({"example": "triangle", "step": 3}, "b2", "a legal value untried. B has none left."),
    ],
)
def test_feedback_says_why(visit, options, answers, said):
    assert said in words(visit("/csp/predict", answers=answers, **options)["status"])


@pytest.mark.parametrize(
    "options",
    [{}, FORWARD, {"inference": "mac", "variables": "mrv", "values": "lcv"}, {"algorithm": "ac3"}],
    ids=str,
)
def test_any_answer_gets_a_reason_and_no_picture_marks_what_goes(options):
    random, marks = Random(1), set()
    for csp in PROBLEMS[:40]:
        for question in islice(questions_after(solve("csp", text=csp.text, **options), 0), 8):
            count = random.randint(0, len(question.choices)) if question.takes_many else 1
            picked = random.sample(question.choices, count)
            answer = judge(question, write_answer(question, *picked))
            marks.add(answer.mark)
            told = (reasons.why(answer), predicting.summary(answer), predicting.prompt(question))
            assert all(map(str, told))
            if question.takes_many:
                shapes = draw_problem(question.posed, lambda *_: None).values["diagram"].shapes
                left = sum(shape.role.startswith("chip paint") for shape in shapes)
                unassigned = (
                    v for v, value in enumerate(question.posed.assignment) if value is None
                )
                assert left == sum(question.step.before.domains[v].bit_count() for v in unassigned)
    assert {"right", "wrong"} <= marks


def test_the_end_gives_a_score_and_reviews_the_mistakes(visit):
    page = visit("/csp/predict", answers="r8_r0_r_rc_r4", **CHAIN)
    assert "You answered 3 of 5 questions correctly." in words(page["status"])
    review = words(page["choices"])
    assert "The search is over" in review
    assert "Step 2 You missed B = 1" in review
    assert "Step 1" not in review


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"algorithm": "min-conflicts"}, "no next step to predict. Choose backtracking"),
        ({"example": "queens", "size": 17}, "up to 20 variables, 16 values for each"),
        ({"text": "A B C D E: 0..9\nA+B+C+D == E\nA+B == C+D+E", "algorithm": "ac3"}, "500,000"),
        ({"answers": "n1"}, "given in a different search"),
    ],
)
def test_what_cannot_be_predicted_says_why(client, options, said):
    response = client.get("/csp/predict", query_string=options)
    assert response.status_code == 400
    assert said in response.text


@pytest.mark.parametrize("path", ["/", "/queens", "/landscape", "/csp", "/game", "/sudoku"])
def test_no_menu_is_empty_and_its_practice_opens(visit, client, path):
    page = visit(path)
    for menu in page.having("class", "drawer menu"):
        assert any(element.tag == "a" for element in menu.inside)
    first = next(element for element in page["menu-practise"].inside if element.tag == "a")
    assert client.get(first.attributes["href"]).status_code == 200


def test_only_a_page_that_can_be_presented_offers_it(visit):
    paths = ("/csp", "/csp/predict", "/csp/work", "/connect4/play", "/csp/export", "/lessons")
    assert [bool(visit(path).having("data-room", "present")) for path in paths] == [
        *(True, True, True, True, False, False)
    ]
