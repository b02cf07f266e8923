"""The bar, the home page, and the menu and pages of solutions."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_the_bar_groups_the_problems_and_the_tools(page):
    page.goto("/puzzle")
    bar = page.get_by_role("navigation", name="Menu")
    entries = bar.locator(":scope > :visible")
    titles = ["Paths", "Games", "Constraints", "Local search", "Lessons", "Open", "Views"]
    titles += ["Practise", "Teach", "Help", "日本語", "Light"]
    expect(entries).to_have_text([re.compile(rf"^\s*{title}") for title in titles])
    bar.get_by_text("Practise").click()
    practise = bar.locator("details[open]").get_by_role("link")
    expect(practise).to_have_text(["Predict", "Check my order", "My code", "Try it"])


def test_a_menu_works_by_keyboard_and_keeps_the_search(page, ui):
    page.goto("/graph?algorithm=greedy")
    views = page.get_by_text("Views", exact=True)
    views.press("Enter")
    compare = page.get_by_role("link", name="Compare", exact=True)
    expect(compare).to_be_visible()
    page.keyboard.press("Escape")
    expect(compare).to_be_hidden()
    expect(views).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("region", name="Run A")).to_contain_text("Greedy")


def test_a_menu_closes_at_a_click_elsewhere(page, ui):
    page.goto("/graph")
    page.get_by_text("Paths", exact=True).click()
    expect(page.get_by_role("link", name="Sudoku")).to_be_visible()
    ui.press("Next")
    expect(page.get_by_role("link", name="Sudoku")).to_be_hidden()
    ui.expect_step(1)


@pytest.mark.parametrize("way", ["Learn", "Teach", "Bring your own"])
def test_each_way_in_is_on_the_first_screen_and_its_links_work(page, way):
    page.goto("/")
    section = page.get_by_role("region", name=way)
    expect(section).to_be_in_viewport(ratio=0.99)
    links = section.get_by_role("link").evaluate_all("links => links.map((link) => link.href)")
    assert len(links) >= 3
    assert all(page.request.get(link).ok for link in links)


def test_all_solutions_are_asked_for_in_a_menu_and_listed_in_pages(page, ui):
    # Six choices in a row, each between two ways, make 64 paths.
    edges = [f"n{i} -> {way}{i};{way}{i} -> n{i + 1}" for i in range(6) for way in "ab"]
    text = ";".join([*edges, "start = n0", "goal = n6"]).replace(";", "%0A")
    page.goto(f"/graph?algorithm=bfs&text={text}")
    ui.menu("Find").select_option(label="All solutions")
    ui.expect_address("solutions=all")
    ui.press("Last")
    solutions = page.get_by_role("list", name="Solutions").get_by_role("button")
    expect(page.get_by_text("Page 3 of 3")).to_be_visible()
    expect(solutions).to_have_count(4)
    ui.press("Previous page")
    expect(solutions).to_have_count(30)
    solutions.first.click()
    ui.expect_address("solution=31")
    ui.press("First page")
    expect(solutions.first).to_have_text(re.compile(r"^\s*1\s"))
    ui.menu("Algorithm").select_option("dfs")
    expect(page).not_to_have_url(re.compile("solution_page"))
