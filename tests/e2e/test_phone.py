"""The phone's layout: its sheets, and a picture that follows the search and can be pinched."""

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def browser_context_args(browser_context_args):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    return {**browser_context_args, **phone}


def width_shown(picture):
    return float(picture.get_attribute("viewBox").split()[2])


def test_the_options_are_in_a_sheet(page, ui):
    page.goto("/graph?step=2")
    expect(ui.menu("Algorithm")).to_be_hidden()
    ui.button("Options").tap()
    ui.menu("Algorithm").select_option("dfs")
    ui.expect_address("algorithm=dfs")
    expect(ui.menu("Algorithm")).to_be_visible()
    ui.button("Done").tap()
    expect(ui.menu("Algorithm")).to_be_hidden()
    expect(page.get_by_role("banner")).to_contain_text("Romania · Depth-first")


def test_a_mistake_in_the_sheet_is_shown(page, ui, console_errors):
    page.goto("/puzzle")
    ui.button("Options").tap()
    ui.enter("Start", "123")
    expect(page.locator("#options .error")).to_be_in_viewport(ratio=0.99)
    console_errors.clear()


def test_the_menus_are_behind_one_button(page, ui):
    page.goto("/graph")
    expect(page.get_by_role("link", name="Lessons")).to_be_hidden()
    ui.button("Menu").tap()
    page.get_by_text("Teach", exact=True).tap()
    expect(page.get_by_role("link", name="Class sets and marking")).to_be_in_viewport(ratio=1)
    ui.choose("Paths", "Sudoku")
    expect(page.get_by_role("banner")).to_contain_text("Sudoku · Depth-first")


def test_a_large_picture_follows_the_current_node(page, ui):
    page.goto("/graph")
    names = {name: ui.picture.locator("text", has_text=name) for name in ("Arad", "Bucharest")}
    expect(names["Arad"]).to_be_in_viewport(ratio=0.99)
    expect(names["Bucharest"]).not_to_be_in_viewport()
    ui.button("Last").tap()
    expect(names["Bucharest"]).to_be_in_viewport(ratio=0.99)
    expect(names["Arad"]).not_to_be_in_viewport()
    ui.button("Show all").tap()
    ui.button("Back").tap()
    ui.expect_step(5)
    for name in names.values():
        expect(name).to_be_in_viewport(ratio=0.99)
    ui.button("Follow").tap()
    expect(names["Arad"]).not_to_be_in_viewport()


def test_a_picture_can_be_pinched_and_keeps_its_zoom_at_the_next_step(page, ui):
    page.goto("/graph?step=2")
    expect(ui.button("Show all")).to_be_visible()
    picture = ui.picture.get_by_role("img")
    before, touch = width_shown(picture), page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        points = [{"x": 150 + way * reach, "y": 200, "id": way + 1} for way in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    ui.button("Next").tap()
    ui.expect_step(3)
    assert width_shown(picture) == pytest.approx(before / 2, rel=0.02)
    assert page.evaluate("visualViewport.scale") == 1


def test_the_controls_stay_in_view_beside_the_details(page, ui):
    page.goto("/graph?step=2")
    expect(page.get_by_role("list", name="Next to be taken")).to_contain_text("Rimnicu Vilcea")
    ui.button("Details").tap()
    expect(ui.frontier).to_be_in_viewport(ratio=0.99)
    expect(ui.button("Next")).to_be_in_viewport(ratio=0.99)


def test_the_river_is_crossed_with_buttons_that_a_thumb_can_hit(page, ui):
    page.goto("/river/play")
    for name in ("H1", "W1"):
        page.locator(".passengers").get_by_role("button", name=name).tap()
    cross = page.get_by_role("button", name="Cross")
    assert cross.bounding_box()["height"] >= 44
    cross.tap()
    ui.expect_address("played=H1-W1")


def test_done_runs_a_graph_that_was_typed(page, ui):
    page.goto("/graph?step=2")
    ui.button("Options").tap()
    page.get_by_text("Edit", exact=True).tap()
    ui.box("Graph text").fill("S -> A 1\nA -> G 2\nstart = S\ngoal = G")
    ui.button("Done").tap()
    expect(ui.status).to_contain_text("begins with S")


def test_a_small_graph_is_whole(page, ui):
    page.goto("/graph?example=junctions&algorithm=bfs&step=2")
    for name in "ADHK":
        expect(ui.picture.locator(f"[data-state={name}] .mark")).to_be_in_viewport(ratio=0.99)
    expect(ui.button("Show all")).to_be_hidden()


def test_a_sudoku_follows_the_cell_that_was_filled(page):
    page.goto("/sudoku/compare?vs_algorithm=bfs&step=3")
    expect(page.locator("#a-picture .board .fresh .digit")).to_be_in_viewport(ratio=0.9)


def test_enlarge_brings_the_picture_into_view(page, ui):
    page.goto("/graph?step=3&panel=tree")
    ui.button("Enlarge").tap()
    expect(ui.picture.get_by_role("img", name="Search tree")).to_be_in_viewport(ratio=0.99)


def test_a_lesson_offers_the_next_stop_only_after_the_explorer(page):
    page.goto("/lessons/queue-and-stack?stop=2")
    following = page.get_by_role("link", name="Next stop")
    expect(following).to_be_focused()
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    explorer = page.get_by_title("Live page").bounding_box()
    assert following.bounding_box()["y"] > explorer["y"] + explorer["height"]
