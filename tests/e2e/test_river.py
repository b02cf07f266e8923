"""The river scene."""

import re

from playwright.sync_api import expect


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
