"""A site carries a teacher's lessons, problems and stored uploads."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.on_a_site import point_at, stay_while_loading
from tests.released.test_released import FOLDER as RELEASED
from tools.own_site import own_site

STORED = "/graph?stored=726f745254cdf1bd1d465f8695625af8&start=Stop+318&goal=Stop+316"
PROBLEM = """
import networkx
from ladder_rules import RUNGS
from solver import SimpleProblem

class Ladder(SimpleProblem):
    start, rungs = 0, networkx.path_graph(RUNGS + 1)
    def successors(self, state):
        return [("climb", rung, 1) for rung in self.rungs[state]]
    def is_goal(self, state):
        return state == RUNGS

class Stuck(Ladder):
    def is_goal(self, state):
        while True:
            pass
"""
LESSON = f"""# Week one

## Our own problem

https://example.edu/ai/#/ladder?algorithm=bfs&step=2

Then see [our own map]({STORED}&step=5).
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    files = {"ladder.py": PROBLEM, "ladder_rules.py": "RUNGS = 900", "week1.md": LESSON}
    for name, text in files.items():
        (folder / name).write_text(text)
    options = "--problem", folder / "ladder.py", "--problem", "examples/nim.py", "--lessons", folder
    with own_site(*options, "--data-dir", RELEASED / "data") as host:
        yield host


def test_a_lesson_leads_to_the_teachers_problem_and_upload(course, page):
    point_at(page, course.address)
    page.goto("/lessons")
    page.get_by_role("link", name="Week one").click()
    live = page.frame_locator("iframe")
    expect(live.get_by_text("Step 2 of 900")).to_be_visible()
    page.get_by_role("link", name="our own map").click()
    expect(live.get_by_text("Step 5 of")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Week one")).to_be_visible()


def test_a_link_to_a_published_upload_travels(course, page, ui):
    point_at(page, course.address)
    page.goto(f"{STORED}&step=end")
    expect(ui.status).to_contain_text("231.3")
    ui.choose("Teach", "Share")
    expect(ui.box("Link")).to_have_value(f"{course.address}#{STORED}&step=end")
    expect(page.get_by_role("dialog")).not_to_contain_text("anyone else")


def test_cancel_recovers_from_an_endless_loop_in_a_problem(course, page, ui):
    point_at(page, course.address)
    page.goto("/graph")
    stay_while_loading(page)
    page.evaluate("location.hash = '/stuck'")
    ui.press("Cancel")
    ui.press("Last")
    ui.expect_step(6, 6)


@pytest.mark.parametrize("address", ["/ladder/code?", STORED.replace("?", "/code?") + "&"])
def test_a_students_code_runs_on_the_teachers_problem_and_upload(course, page, ui, address):
    point_at(page, course.address)
    page.goto(f"{address}algorithm=ucs&starter=astar_3")
    page.locator("#code-run").click()
    expect(ui.status).to_contain_text(re.compile("Correct|would allow"), timeout=90_000)
    expect(ui.picture.locator("svg").first).to_be_visible()


def test_a_teachers_game_is_searched_in_the_browser(course, page, ui):
    point_at(page, course.address)
    page.goto("/nim?algorithm=minimax&step=end")
    expect(ui.status).to_contain_text("A best move for MAX is 1 from C.", timeout=90_000)
