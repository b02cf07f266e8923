"""The river scene."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_people_move_rather_than_being_redrawn(page, ui):
    page.goto("/river?move=0")
    people = ui.picture.locator(".person").element_handles()
    before = [person.get_attribute("transform") for person in people]
    ui.press("Next")
    ui.expect_step(1, 11, word="Move")
    assert all(person.evaluate("(person) => person.isConnected") for person in people)
    after = [person.get_attribute("transform") for person in people]
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 2


def test_unsafe_crossings_are_explained(page, ui):
    page.goto("/river")
    ui.press("Next")
    expect(page.get_by_role("list", name="Successors")).to_contain_text("unsafe")


def test_four_couples_need_a_larger_boat(page, ui):
    page.goto("/river")
    ui.enter("Couples", "4")
    ui.press("Last")
    expect(ui.status).to_contain_text("No path exists")
    ui.enter("Boat", "3")
    ui.press("Last")
    expect(ui.status).to_contain_text("9 moves")


def test_a_crowd_is_shown_as_counts(page, ui):
    page.goto("/river?boat=4")
    ui.enter("Couples", "100")
    expect(ui.picture.get_by_text("× 100")).to_have_count(2)


def test_a_bad_number_is_explained_and_kept(page, ui):
    page.goto("/river")
    ui.enter("Couples", "many")
    expect(ui.box("Couples")).to_have_accessible_description(re.compile("number"))
    expect(ui.box("Couples")).to_have_value("many")
    ui.enter("Couples", "3")
    ui.press("Next")
    ui.expect_step(1, 13)


def test_typing_in_the_next_field_survives_the_new_run(page, ui):
    page.goto("/river")
    release = ui.hold(re.compile("couples=4"))
    ui.box("Couples").fill("4")
    ui.box("Boat").fill("3")
    release()
    ui.expect_step(0, 11)
    expect(ui.box("Boat")).to_have_value("3")
    ui.box("Boat").press("Enter")
    ui.expect_address("boat=3")


def test_one_click_sets_symmetry_beside_none(page, ui):
    page.goto("/river")
    page.get_by_role("link", name="With and without").click()
    ui.press("Last")
    expect(page.get_by_role("region", name="Run A")).to_contain_text("13 expanded")
    expect(page.get_by_role("region", name="Run B")).to_contain_text("31 expanded")


def test_another_puzzle_takes_the_same_scene(page, ui):
    page.goto("/river?couples=5")
    ui.menu("Puzzle").select_option("wolf")
    expect(ui.box("Couples")).to_have_count(0)
    ui.press("Last")
    expect(ui.status).to_contain_text("7 moves")


def test_a_class_opens_to_its_states(page, ui):
    page.goto("/river/symmetry")
    classes = page.get_by_role("list", name="Classes")
    expect(classes.get_by_text("H1 H3 W1 W3,R", exact=True)).to_be_hidden()
    classes.get_by_text("2,2,R").click()
    expect(classes.get_by_text("H1 H3 W1 W3,R", exact=True)).to_be_visible()
    expect(page.get_by_role("cell", name="634", exact=True)).to_be_visible()
    ui.enter("Couples", "2")
    expect(page.get_by_role("heading", name="12 classes against 18 states")).to_be_visible()


def test_rowing_the_goat_across_by_hand(page, ui):
    def seat(name, aboard=True):
        ui.button(name).press("Enter") if name == "goat" else ui.press(name)
        expect(ui.button(name)).to_have_attribute("aria-pressed", str(aboard).lower())

    page.goto("/river/play?variant=wolf")
    seat("farmer")
    seat("wolf")
    ui.press("goat")
    expect(ui.status).to_contain_text("holds only 2")
    ui.press("Cross")
    expect(ui.status).to_contain_text("the goat eats the cabbage")
    seat("wolf", aboard=False)
    seat("farmer", aboard=False)
    ui.press("Hint")
    expect(ui.status).to_contain_text("farmer goat to the right bank")
    made = page.get_by_role("list", name="Your moves").get_by_role("listitem")
    for count, goods in enumerate(["goat", "", "wolf", "goat", "cabbage", "", "goat"], 1):
        for name in ["farmer", *goods.split()]:
            seat(name)
        ui.press("Cross")
        expect(made).to_have_count(count)
    expect(ui.status).to_contain_text("Solved in 7 moves. That is the fewest possible.")
