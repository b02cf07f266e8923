"""The explorer on constraint problems and on local search."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_a_map_is_coloured_with_forward_checking(page, ui):
    page.goto("/graph")
    ui.choose("Constraints", "Constraint problem")
    ui.menu("Inference").select_option(label="Forward checking")
    ui.expect_address("inference=forward")
    ui.press("Next")
    expect(ui.status).to_contain_text("removes red from NT (WA != NT); red from SA (WA != SA)")
    rows = page.get_by_role("table", name="Domains after each assignment").get_by_role("row")
    expect(rows.last).to_have_text("WA = red R RGB RGB GB GB RGB RGB")
    ui.press("Search tree")
    expect(page.get_by_role("img", name="Search tree")).to_contain_text("WA=R")
    ui.press("Play")
    expect(ui.status).to_contain_text("Solved", timeout=15_000)


def test_a_typed_problem_keeps_its_text_after_a_mistake(page, ui):
    page.goto("/csp?example=queens&size=5")
    page.get_by_text("Edit", exact=True).click()
    ui.box("Problem text").fill("A B C D: 1 2\nA != B\nB != C\nA != c")
    ui.press("Run")
    expect(page.get_by_role("alert")).to_contain_text("Line 4 (“A != c”): There is no variable")
    ui.box("Problem text").fill(ui.box("Problem text").input_value().replace("c", "C"))
    ui.press("Run")
    ui.expect_step(0)
    ui.press("Last")
    expect(ui.status).to_contain_text("Proved impossible")


def test_a_step_of_mac_opens_into_its_arcs(page, ui):
    page.goto("/csp?inference=mac&step=2")
    ui.press("Arc by arc")
    expect(ui.status).to_contain_text("AC-3 starts with 2 arcs.")
    ui.press("Next")
    expect(ui.status).to_contain_text("Take the arc NT → WA.")
    expect(page.get_by_role("table", name="Arc queue")).to_contain_text("just added")
    ui.press("Whole steps")
    expect(ui.status).to_contain_text("Set WA = red. AC-3 takes")


def test_the_table_stays_under_the_drawers(page, ui):
    page.goto("/csp")
    page.get_by_text("Rules", exact=True).click()
    ui.box("Time limit (s)").click(timeout=5000)
    expect(ui.box("Time limit (s)")).to_be_focused()


def test_a_wide_table_scrolls_to_the_empty_domain(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto("/csp/compare?example=late-failure&vs_inference=forward&step=5")
    expect(page.get_by_role("cell", name="∅")).to_be_in_viewport(ratio=0.8)


def test_a_table_that_is_not_yet_checked_survives_a_change_of_language(page, ui):
    page.goto("/csp/check?example=chain&inference=forward")
    box = page.locator("input[name=row1]").first
    box.fill("A=1")
    ui.press("日本語")
    expect(ui.button("English")).to_be_visible()
    expect(box).to_have_value("A=1")


def height(page, place):
    return page.get_by_role("slider", name=f"Height of place {place}", exact=True)


def test_a_landscape_is_changed_by_dragging(page, ui):
    page.goto("/landscape?text=1+3+5+4+6&start=1&step=end")
    expect(ui.status).to_contain_text("Stuck at height 5")
    box = height(page, 3).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + box["height"] / 4, steps=3)
    expect(ui.picture.locator(".height")).to_have_text(["1", "3", "3", "4", "6"])
    page.mouse.up()
    expect(height(page, 3)).to_have_attribute("aria-valuenow", "3")
    expect(ui.status).to_contain_text("Stuck at height 3")
    height(page, 4).click()
    expect(ui.status).to_contain_text("Found the highest place")
    expect(ui.box("Start")).to_have_value("4")


def test_a_changed_height_keeps_the_comments_and_layout_of_the_text(page, ui):
    typed = '# Week 4: <b>"2 peaks"\n1, ３, 2  # 1st\n5, 4'
    page.goto("/landscape?" + urlencode({"text": typed, "start": 1}))
    height(page, 4).focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(ui.picture.locator(".height")).to_have_text(["1", "3", "2", "7", "4"])
    expect(page.locator("textarea[name=text]")).to_have_value(typed.replace("5, 4", "7, 4"))


def test_the_new_end_is_shown_even_if_the_old_climb_made_no_move(page, ui):
    page.goto("/landscape?text=2+1+1+9&start=1&step=end")
    expect(ui.status).to_contain_text("Stuck at height 2")
    height(page, 2).focus()
    for _ in range(2):
        page.keyboard.press("ArrowUp")
    expect(ui.status).to_contain_text("Stuck at height 3")


def test_a_landscape_is_changed_by_keyboard(page, ui):
    page.goto("/landscape?text=1+3+5&start=1")
    height(page, 1).focus()
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    ui.expect_address(r"text=1\+6\+5")
    expect(height(page, 2)).to_be_focused()
    page.keyboard.press("Enter")
    expect(ui.status).to_contain_text("The start has height 6.")


def test_one_of_many_trials_can_be_watched(page, ui):
    page.goto("/queens?sideways=100")
    ui.enter("Trials", "300")
    expect(ui.status).to_contain_text("of 300. With 95% confidence", timeout=60_000)
    ui.slider.fill("4")
    expect(ui.status).to_contain_text("Trial 4 (seed 4): succeeded")
    ui.press("Watch this trial")
    expect(ui.box("Seed")).to_have_value("4")
    ui.press("Last")
    expect(ui.status).to_contain_text("Solved")
