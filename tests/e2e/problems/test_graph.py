"""The graph scene, and graphs that a visitor types."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both

LIT = re.compile(r"\blit\b")


def test_an_example_runs_from_the_home_page_to_its_verdict(page, ui):
    page.goto("/")
    page.get_by_role("link", name="Romania").first.click()
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 418")
    expect(ui.order).to_have_text(["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"])
    ui.order.filter(has_text="Sibiu").click()
    ui.expect_step(2)


def test_pointing_at_a_frontier_row_lights_its_node(page, ui):
    page.goto("/graph?step=1")
    node = ui.picture.locator("[data-state=Zerind]")
    ui.frontier.get_by_role("row", name="Zerind").hover()
    expect(node).to_have_class(LIT)
    page.keyboard.press("ArrowRight")
    ui.expect_step(2)
    ui.status.hover()
    expect(ui.picture.locator(".lit")).to_have_count(0)


def test_the_solution_replays(page, ui):
    page.goto("/graph?step=end&speed=30")
    ui.press("Replay the solution")
    ui.expect_step(0, 4, word="Move")
    ui.press("Next")
    expect(ui.status).to_contain_text("from Arad to Sibiu")
    ui.press("Play")
    ui.expect_step(4, 4, word="Move")
    ui.press("Return to the search")
    ui.expect_step(6, 6)


def test_another_example_forgets_the_goal(page, ui):
    page.goto("/graph")
    ui.menu("To").select_option("Sibiu")
    ui.expect_step(0, 2)
    ui.menu("Example").select_option(label="The cheap detour")
    expect(ui.menu("To")).to_have_value("3")
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 3")


def test_a_graph_typed_on_the_home_page_runs(page, ui):
    page.goto("/")
    ui.box("Graph text").fill('S -> "Old Town" 2.5\nstart = S\ngoal = "Old Town"')
    ui.press("Run")
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 2.5")


def test_a_mistake_names_its_line_and_can_be_corrected(page, ui):
    page.goto("/graph")
    page.get_by_text("Edit", exact=True).click()
    box, text = ui.box("Graph text"), "S -> A 1\nA -> G x\nstart = S\ngoal = G"
    box.fill(text)
    ui.press("Run")
    expect(box).to_have_accessible_description(re.compile("Line 2"))
    expect(box).to_have_value(text)
    box.fill(text.replace("x", "4"))
    box.press("Control+Enter")
    ui.expect_step(0, 3)
    expect(box).to_be_hidden()
    page.keyboard.press("End")
    expect(ui.status).to_contain_text("cost 5")


def test_the_editor_follows_the_example_after_it_was_typed_in(page, ui):
    page.goto("/graph")
    page.get_by_text("Edit", exact=True).click()
    ui.box("Graph text").fill("S -> G 1\nstart = S\ngoal = G")
    ui.press("Run")
    ui.expect_step(0, 2)
    ui.menu("Example").select_option(label="Romania")
    ui.expect_step(0, 6)
    expect(page.get_by_label("Graph text")).to_have_value(re.compile("Arad"))
