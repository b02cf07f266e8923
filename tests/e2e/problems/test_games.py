"""The explorer on a game tree and on the board games."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def leaf(page, name):
    return page.get_by_role("button", name=re.compile(f"^Change the value of {name},"))


def test_alpha_beta_plays_to_an_exact_value_and_explains_its_cut(page, ui):
    page.goto("/graph?rules=pacman")
    ui.choose("Games", "Game tree")
    expect(ui.button("Remove Course: Berkeley CS188 (Pac-Man)")).to_be_visible()
    ui.slider.fill("9")
    ui.expect_step(9, 15)
    expect(ui.status).to_contain_text("So I and J are pruned.")
    expect(page.get_by_role("list", name="Pseudocode").locator("mark")).to_contain_text("v < α")
    ui.press("Play")
    expect(ui.status).to_contain_text("Exact: with best play, the value is 3.")
    moves = page.get_by_role("table", name="Each move's value").get_by_role("row")
    expect(moves).to_have_text(["move value", "B 3", "C ≤ 2", "D 2"])


def test_a_leaf_is_changed_by_a_click_and_the_text_follows(page, ui, console_errors):
    page.goto("/game?step=end")
    leaf(page, "H").click()
    ui.enter("Value of H", "many")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("is not a value")
    console_errors.clear()  # The browser logs the refusal.
    ui.enter("Value of H", "9/2")
    expect(ui.status).to_contain_text("the value is 4. A best move for MAX is C.")
    page.get_by_text("Edit", exact=True).click()
    expect(ui.box("Tree text")).to_have_value("[[3, 12, 8], [4.5, 4, 6], [14, 5, 2]]")
    page.go_back()
    expect(ui.status).to_contain_text("the value is 3.")


def test_a_leaf_of_a_generated_tree_is_changed_by_keyboard(page, ui):
    page.goto("/game?branching=2&depth=2&seed=1")
    leaf(page, "D").press("Enter")
    page.keyboard.type("-7")
    page.keyboard.press("Enter")
    expect(leaf(page, "D")).to_have_accessible_name("Change the value of D, now −7")
    expect(leaf(page, "D")).to_be_focused()
    expect(leaf(page, "E")).to_have_accessible_name("Change the value of E, now 17")
    expect(ui.menu("Example")).to_have_value("")


def test_one_click_orders_the_children_beside_the_bound(page, ui):
    page.goto("/game")
    expect(page.get_by_text("no order reads fewer than 5")).to_be_visible()
    for order, leaves in (("Best first", 5), ("Worst first", 9), ("As typed", 7)):
        ui.press(order)
        expect(page.get_by_text(f"Leaves read in this order: {leaves} of 9.")).to_be_visible()


def test_the_example_with_chance_takes_an_algorithm_that_suits_it(page, ui):
    page.goto("/game")
    ui.menu("Example").select_option(label="A throw of the dice")
    expect(ui.menu("Algorithm")).to_have_value("minimax")
    ui.press("Last")
    expect(ui.status).to_contain_text("the value is 3.5")


def test_a_tree_is_generated_and_then_typed_with_a_mistake(page, ui):
    page.goto("/game")
    ui.menu("Example").select_option(label="A random tree")
    ui.enter("Branching", "3")
    expect(page.get_by_role("button", name="Change the value of")).to_have_count(27)
    page.get_by_text("Edit", exact=True).click()
    ui.box("Tree text").fill("A: B C\nB: C")
    ui.press("Run")
    expect(page.get_by_role("alert").filter(has_text="Line 2")).to_be_visible()
    expect(ui.box("Tree text")).to_have_value("A: B C\nB: C")


def test_the_seed_of_the_playouts_leaves_a_generated_tree_as_it_is(page, ui):
    page.goto("/game?example=random&algorithm=mcts")
    ui.enter("Seed", "2")
    ui.expect_address("seed=2")
    expect(ui.box("Tree seed")).to_have_value("1")
    expect(leaf(page, "I")).to_have_accessible_name("Change the value of I, now 17")


def test_an_emptied_box_shows_the_default_that_is_then_used(page, ui):
    page.goto("/connect4")
    ui.enter("Depth limit", "")
    expect(ui.box("Depth limit")).to_have_value("4")


def test_an_answer_that_is_not_yet_checked_outlasts_a_mistake_in_the_options(page, ui):
    page.goto("/game/check")
    ui.box("Your values").fill("A=3, B=3")
    ui.enter("Depth limit", "1")
    expect(page.get_by_text("Nothing was searched.")).to_be_visible()
    ui.enter("Depth limit", "")
    expect(ui.box("Your values")).to_have_value("A=3, B=3")


def test_all_of_tic_tac_toe_is_searched_and_any_step_is_a_link(page, ui):
    page.goto("/tictactoe?algorithm=minimax&step=700000")
    ui.expect_step(700000, 844724, timeout=90_000)
    ui.press("Last")
    expect(ui.status).to_contain_text("That is a draw.")
    expect(page.get_by_text("549,946 visited · 255,168 evaluated")).to_be_visible()


def test_monte_carlo_steps_through_its_four_phases(page, ui):
    page.goto("/connect4?algorithm=mcts&step=40")
    for phase in ("Selection", "Expansion", "The playout", "Back-up"):
        ui.press("Next")
        expect(ui.status).to_contain_text(phase)
    ui.press("Last")
    expect(ui.status).to_contain_text("Sampled")
