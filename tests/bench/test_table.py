import pytest

from bench import races
from bench.answers import SAMPLES, WrongAnswer
from bench.table import BEGIN, END, Row, time_ratio, with_table
from bench.timing import Timed


def test_a_row_gives_both_figures_and_whether_the_goal_holds():
    row = races.race("A*", Timed(0.05, 31), "peer", Timed(2, 31), 50)
    assert str(row) == "| A* | 50 ms | peer | 2 s | 40× as fast | at least 50× as fast | **no** |"
    assert str(time_ratio("Large", 3, "small", 1, most=3)).endswith("| yes |")


@pytest.mark.parametrize(("ours", "theirs"), [(31, 33), (None, None)])
def test_a_race_fails_unless_both_find_the_same_answer(ours, theirs):
    with pytest.raises(WrongAnswer):
        races.race("A*", Timed(1, ours), "peer", Timed(2, theirs))


@pytest.mark.parametrize("measure", [races.sudoku, races.korf12, races.korf100])
def test_rows_say_when_they_need_samples(measure, monkeypatch):
    monkeypatch.delenv(SAMPLES, raising=False)
    [row] = measure()
    assert SAMPLES in row.ours


def test_only_the_table_is_rewritten():
    page = with_table(f"Before\n{BEGIN}\nstale\n{END}\nAfter\n", "A machine.", [Row("Work", "1 s")])
    assert page.startswith(f"Before\n{BEGIN}\n")
    assert page.endswith(f"{END}\nAfter\n")
    assert "| Work | 1 s |" in page
    assert "stale" not in page
