from solver.constraints.teaching.work import tabulate
from solver.family import prepare
from tests.solver.constraints import oracle
from tests.solver.constraints.random_problems import PROBLEMS


def rows_of(steps_each=5000, **options):
    return tabulate(prepare("csp", options), steps_each).result()["rows"]


def settings(row):
    return row["inference"], row["variables"], row["values"]


def test_each_row_counts_what_the_textbook_does():
    for csp in PROBLEMS[:20]:
        every, one = rows_of(text=csp.text, solutions="all"), rows_of(text=csp.text)
        assert len(set(map(settings, every))) == 18
        for whole, first in zip(every, one, strict=True):
            textbook = oracle.Backtracking(csp, *settings(whole))
            assert whole["assignments"] == len(textbook.order)
            assert whole["solution_count"] == len(textbook.solutions)
            assert first["assignments"] == [*textbook.found_after, len(textbook.order)][0]
            assert first["outcome"] == ("found" if textbook.solutions else "unsatisfiable")


def test_the_table_is_of_backtracking_whatever_is_on_screen():
    assert rows_of(algorithm="min-conflicts") == rows_of(inference="mac") == rows_of()


def test_the_lower_step_limit_stops_a_run():
    for rows in (rows_of(50, example="queens"), rows_of(example="queens", max_steps=50)):
        assert [rows[0][name] for name in ("outcome", "stopped_by", "steps")] == [
            *("stopped", "max_steps", 50)
        ]
        assert (rows[-1]["outcome"], rows[-1]["stopped_by"]) == ("found", None)


def test_a_refused_combination_says_why_and_has_no_counts():
    for row in rows_of(text="A B C D: 1..20\nA + B + C == D"):
        is_refused = row["inference"] == "mac"
        assert (row["outcome"] == "refused") == (row["assignments"] is None) == is_refused
        assert ("160,000 combinations" in row["reason"]) == is_refused
