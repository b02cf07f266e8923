"""The sliding puzzle: setting a board, and a search too long to wait for."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_a_typed_board_is_solved(page, ui):
    page.goto("/puzzle")
    ui.enter("Start", "1 2 3, 4 5 6, _ 7 8")
    ui.expect_step(0, 3)
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 2")


def test_a_press_straight_after_typing_applies_to_the_new_board(page, ui):
    page.goto("/puzzle")
    ui.box("Start").fill("123456078")
    ui.press("Next")
    ui.expect_step(1, 3)


def test_a_bad_board_is_explained_and_kept(page, ui):
    page.goto("/puzzle")
    ui.enter("Start", "1234")
    expect(ui.box("Start")).to_have_accessible_description(re.compile("blank"))
    expect(ui.box("Start")).to_have_value("1234")
    page.go_back()
    ui.expect_step(0, 7)
    expect(ui.box("Start")).to_have_value("152483760")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_clicking_tiles_sets_the_board(page, ui):
    page.goto("/puzzle")
    ui.enter("Start", "123456078")
    ui.expect_step(0, 3)
    ui.press("Swap 7 with the blank")
    expect(ui.box("Start")).to_have_value("123456708")
    ui.button("Swap 8 with the blank").press("Enter")
    expect(ui.box("Start")).to_have_value("123456780")


def test_shuffle_gives_a_board_that_can_be_solved(page, ui):
    page.goto("/puzzle")
    ui.press("Shuffle")
    ui.expect_address(r"start=\d{9}")
    page.wait_for_load_state()
    ui.press("Last")
    expect(ui.status).to_contain_text("Found a path")


def test_a_long_search_starts_at_once_shows_progress_and_then_scrubs(page, ui):
    page.goto("/puzzle?start=867254301&algorithm=bfs&max_seconds=120")
    ui.expect_step(0, "…")
    expect(page.get_by_role("progressbar", name="Searching")).to_be_visible()
    ui.press("Next")
    ui.expect_step(1, ".+")
    ui.expect_step(1, r"181\d{3}", timeout=120_000)
    for step in (150_000, 7, 90_000):
        ui.slider.fill(str(step))
        ui.expect_step(step)
    ui.press("Last")
    expect(ui.status).to_contain_text("31 moves")
