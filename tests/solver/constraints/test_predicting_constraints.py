from itertools import islice, product

import pytest

from solver import InputError, solve
from solver.constraints.teaching.predict import Ask, Choice, questions_after
from solver.constraints.teaching.predict_marks import judge, practise, write_answer
from tests.solver.constraints import oracle
from tests.solver.constraints.random_problems import PROBLEMS

SETTINGS = [
    dict(zip(("inference", "variables", "values"), each, strict=True))
    for each in product(("none", "forward", "mac"), ("listed", "mrv-degree"), ("listed", "lcv"))
]


def spelled(question, choices):
    network = question.step.network
    return {(network.name(each.variable), network.value(*each)) for each in choices}


def answer(question, *names):
    """Each name is a variable's, or an assignment such as WA=red."""
    network = question.step.network
    known = {
        network.spell(*each) if each.value >= 0 else network.name(each.variable): each
        for each in question.choices
        if each != Choice()
    }
    return judge(question, write_answer(question, *(known[name] for name in names)))


def first(ask, step=0, **options):
    return next(q for q in questions_after(solve("csp", **options), step) if q.ask is ask)


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda each: "-".join(each.values()))
def test_every_solution_is_what_the_textbook_does_next(settings):
    asked = set()
    for csp in PROBLEMS[:50]:
        run = solve("csp", text=csp.text, solutions="all", **settings)
        textbook = oracle.Backtracking(csp, **settings)
        for question in islice(questions_after(run, 0), 25):
            step, network, ask = question.step, question.step.network, question.ask
            asked.add(ask)
            assert question.solution <= set(question.choices)
            assert judge(question, write_answer(question, *question.solution)).mark == "right"
            made = step.assignments - 1
            given = {network.name(r.variable): network.value(*r[3:5]) for r in question.posed.path}
            domains = {
                variable.name: variable.spell(domain)
                for variable, domain in zip(network.variables, question.posed.domains, strict=True)
            }
            if ask is Ask.VARIABLE:
                [choice] = question.solution
                assert network.name(choice.variable) == textbook.next_variable(domains, given)
            elif ask is Ask.VALUE:
                assert [network.spell(*each) for each in question.solution] == [
                    textbook.order[made]
                ]
            elif ask is Ask.CLASHES:
                name = network.name(step.variable)
                illegal = set(domains[name]) - set(oracle.legal(csp, domains, given, name))
                assert spelled(question, question.solution) == {(name, each) for each in illegal}
            elif ask is Ask.RETURN:
                [choice] = question.solution
                later = textbook.order[question.dead_end.assignments :]
                expected = later[0].partition("=")[0] if later else None
                assert expected == (None if choice == Choice() else network.name(choice.variable))
            elif step.path:
                left = textbook.inferred[made]
                gone = [
                    each
                    for each in question.choices
                    if network.value(*each) not in left[network.name(each.variable)]
                ]
                assert judge(question, write_answer(question, *gone)).mark == "right"
                assert not all(left.values()) or set(gone) == question.solution
    assert (Ask.VARIABLE in asked) == (settings["variables"] != "listed")
    assert (Ask.VALUE in asked) == (settings["values"] == "lcv")
    assert {Ask.RETURN, Ask.REMOVALS} <= asked


def test_ac3_asks_what_each_arc_removes_of_either_end():
    run = solve("csp", example="chain", algorithm="ac3")
    questions = list(questions_after(run, 0))
    assert [spelled(each, each.solution) for each in questions] == [
        *({("A", 4)}, {("B", 1)}, {("B", 4)}, {("C", 1), ("C", 2)}, {("A", 3)})
    ]
    assert {name for name, _ in spelled(questions[0], questions[0].choices)} == {"A", "B"}


def test_a_pick_that_only_loses_a_tie_is_counted_apart():
    by_values = first(Ask.VARIABLE, 1, variables="mrv")
    assert [answer(by_values, name).mark for name in ("NT", "SA", "T")] == ["right", "tie", "wrong"]
    by_degree = first(Ask.VARIABLE, 1, variables="mrv-degree")
    assert [answer(by_degree, name).mark for name in ("Q", "NT", "WA")] == ["right", "tie", "wrong"]
    value = first(Ask.VALUE, text="A B: 1..3\nA != B + 1\nA != 2 * B", values="lcv")
    assert [answer(value, f"A={n}").mark for n in (1, 2, 3)] == ["right", "wrong", "wrong"]
    assert answer(first(Ask.VALUE, values="lcv"), "WA=blue").mark == "tie"


def test_a_dead_end_may_be_reached_by_the_arcs_in_any_order():
    text = "A B C D: x y\nA != B\nB != C\nA != C"
    question = first(Ask.REMOVALS, 1, text=text, inference="mac")
    for emptied in ("B=y", "C=y"):
        assert answer(question, "B=x", "C=x", emptied).mark == "right"
    assert answer(question, "B=x", "C=x").mark == "wrong"
    assert answer(question, "D=x", "D=y").mark == "wrong"


def test_a_search_that_was_stopped_is_not_said_to_end():
    whole = solve("csp", example="triangle", inference="forward")
    *_, last = questions_after(whole, 0)
    assert last.solution == {Choice()}
    stopped = solve("csp", example="triangle", inference="forward", max_steps=3)
    assert Ask.RETURN not in [each.ask for each in questions_after(stopped, 0)]


def test_a_practice_ends_after_its_questions_and_can_go_on():
    run = solve("csp", inference="forward")
    practice = practise(run, 0, ["r", "r0", "r0"], 2)
    assert [each.mark for each in practice.answers] == ["wrong", "wrong"]
    assert (practice.question, practice.step) == (None, 2)
    assert practise(run, practice.step, [], 2).question.answered_at == 3


@pytest.mark.parametrize("text", ["r1", "n0", "n3", "n80", "nzz", "n-1", "n１", "7"])
def test_an_answer_to_another_question_is_refused(text):
    with pytest.raises(InputError, match="different search"):
        practise(solve("csp", variables="mrv"), 0, [text], 10)
