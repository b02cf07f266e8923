"""Sudoku and the knight's tour: guessing, dead ends, undoing, and their forms."""

import re

import pytest
from playwright.sync_api import expect

from solver.problems.sudoku.problem import EASY

pytestmark = pytest.mark.both


def test_a_guess_meets_a_dead_end_and_is_undone(page, ui):
    page.goto("/sudoku?step=7")
    guesses = page.get_by_role("list", name="Latest guesses").get_by_role("listitem")
    expect(guesses).to_have_count(3)
    expect(ui.order.last).to_have_text("row 2 col 5 = 5")
    ui.press("Next")
    expect(ui.picture).to_contain_text("Dead end: no digit fits row 7, column 2")
    expect(ui.status).to_contain_text("Dead end: no digit fits row 7, column 2")
    ui.press("Next")
    expect(ui.picture).to_contain_text("Undone: 16 cells.")
    expect(guesses.last).to_have_text("row 2 col 5 5 (tried) 6 (taken)")
    expect(ui.picture.locator(".board .erased")).to_have_count(16)
    expect(ui.picture.locator(".board .guess")).to_have_text(["3", "1", "6"])
    expect(ui.picture.locator(".board .given")).to_have_count(22)
    ui.press("Last")
    expect(page.get_by_role("img", name="The grid, with 81 of 81 cells filled")).to_be_visible()
    ui.press("Replay the solution")
    ui.expect_step(0, 3, word="Move")
    ui.press("Next")
    expect(ui.status).to_contain_text("fill 11 forced cells")


def test_a_pasted_grid_is_tested_for_uniqueness(page, ui):
    page.goto("/sudoku")
    page.get_by_text("Edit or paste").click()
    ui.box("Puzzle").fill("\n".join("\t".join(row) for row in re.findall(".{9}", EASY)))
    ui.press("Run")
    ui.expect_step(0, 2)
    ui.menu("Find").select_option(label="Is it unique?")
    ui.expect_address("solutions=2")
    ui.press("Last")
    expect(ui.status).to_contain_text("exactly 1 solution")


def test_clashing_givens_are_named_and_kept(page, ui):
    page.goto("/sudoku")
    page.get_by_text("Edit or paste").click()
    ui.box("Puzzle").fill("11" + "." * 79)
    ui.press("Run")
    expect(ui.box("Puzzle")).to_have_accessible_description(re.compile("1 and at row 1, column 2"))
    expect(ui.box("Puzzle")).to_have_value("11" + "." * 79)


def test_the_knight_starts_where_it_is_put_and_tours_the_board(page, ui):
    page.goto("/knight")
    ui.enter("Size", "12")
    ui.press("Start from k10")
    expect(ui.box("Start")).to_have_value("k10")
    ui.press("Last")
    expect(ui.picture).to_contain_text("144 of 144 squares visited")


def test_the_knight_gets_stuck_and_backs_up(page, ui):
    page.goto("/knight?size=3&strategy=plain&step=8")
    expect(ui.picture).to_contain_text("Dead end: the knight cannot move from c2")
    ui.press("Next")
    expect(ui.picture).to_contain_text("Undone: 7 moves.")
    choices = page.get_by_role("list", name="Latest choices")
    expect(choices).to_have_text("visit 2 b3 (tried) c2 (taken)")


def test_the_wrong_colour_is_reported_without_a_search(page, ui):
    page.goto("/knight?size=7")
    ui.press("Start from b1")
    ui.expect_step(0, 0)
    expect(ui.status).to_contain_text("Every move changes colour")
