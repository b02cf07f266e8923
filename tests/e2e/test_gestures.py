"""Every gesture counts once, and does what was meant."""

import re

import pytest
from playwright.sync_api import expect

SAFARI = """
const calls = [];
for (const name of ["pushState", "replaceState"]) {
  const usual = history[name].bind(history);
  history[name] = (...args) => {
    calls.push(performance.now());
    if (performance.now() - calls.at(-101) < 30000) throw new Error("SecurityError");
    usual(...args);
  };
}
delete URLSearchParams.prototype.size;
"""


def test_taps_and_undos_on_a_slow_line_each_build_on_the_last(page, ui):
    page.goto("/puzzle/play")
    release = ui.hold(re.compile("played"))
    for tile in (6, 8, 5):
        ui.press(f"Slide {tile}")
    release()
    expect(page.get_by_role("list", name="Your moves").get_by_role("listitem")).to_have_count(3)
    ui.expect_address("played=6.8.5")
    release = ui.hold(re.compile("/play"))
    for _ in range(3):
        ui.press("Undo")
    release()
    expect(page.get_by_text("0 moves")).to_be_visible()


def test_the_difficulty_leaves_a_game_alone(page, ui):
    page.goto("/puzzle/play?played=6.8")
    page.get_by_label("Difficulty").fill("4")
    page.get_by_label("Difficulty").press("Enter")
    ui.expect_address("shuffle=4")
    ui.expect_address("played=6.8")


def test_a_double_click_answers_one_question(page, ui):
    page.goto("/graph/predict")
    ui.button("Timisoara").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_text("Question 2")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert re.search(r"picks=\d+$", page.url)


@pytest.mark.parametrize("name", ["Replay the solution", "Fine step", "Back", "Full screen"])
def test_space_plays_after_a_button_was_clicked(page, ui, name):
    page.goto("/graph?step=end&speed=0.5" + "&present=on" * (name == "Full screen"))
    ui.press(name)
    page.keyboard.press("Space")
    expect(ui.button("Pause")).to_be_visible()


def test_space_presses_a_button_that_was_reached_by_keyboard(page, ui):
    page.goto("/graph?step=3")
    ui.button("Back").press("Space")
    ui.expect_step(2)


def test_a_clicker_steps_past_a_menu_that_has_the_focus(page, ui):
    page.goto("/graph")
    ui.menu("Algorithm").press("PageDown")
    ui.expect_step(1, 6)
    expect(ui.menu("Algorithm")).to_have_value("astar")


def test_the_controls_outlast_safaris_limit_on_history(page, ui):
    page.add_init_script(SAFARI)
    page.goto("/river?couples=40&boat=4")
    for step in range(1, 121):
        page.keyboard.press("ArrowRight")
        ui.expect_step(step)
    ui.slider.fill("7")
    ui.expect_step(7)
    expect(page).to_have_url(re.compile(r"\?couples=40&boat=4&step=7$"))


def cell(page, x, y):
    """The middle of a cell, on the screen."""
    script = """(cells, [x, y]) => new DOMPoint(x + 0.5, y + 0.5)
        .matrixTransform(cells.getScreenCTM()).toJSON()"""
    point = page.locator("#board .cells").evaluate(script, [x, y])
    return point["x"], point["y"]


def test_a_cell_beside_the_goal_of_a_fine_grid_can_be_painted(page, ui):
    page.goto("/grid?example=random&size=60&walls=0")
    page.mouse.click(*cell(page, 58, 59))
    expect(page).to_have_url(re.compile(r"%23G&|%23G$"))


def test_undo_follows_the_grid_on_screen(page, ui):
    page.goto("/grid?text=S...%0A...G")
    addresses = [page.url]
    for x in (1, 2):
        page.mouse.click(*cell(page, x, 0))
        expect(page).not_to_have_url(addresses[-1])
        addresses.append(page.url)
    ui.menu("Example").select_option("swamp")
    expect(ui.button("Undo")).to_be_disabled()
    page.go_back()
    page.go_back()
    expect(page).to_have_url(addresses[1])
    ui.press("Undo")
    expect(page).to_have_url(addresses[0])


@pytest.fixture
def cost(page, ui):
    """The Cost field of the one edge of a graph in the editor."""
    page.goto("/graph/edit?text=S -> G 2%0Astart = S%0Agoal = G")
    page.locator("[data-edge]").focus()
    return ui.box("Cost")


@pytest.mark.parametrize("leave", [("Search this graph",), ("Views", "Explore")], ids=str)
def test_a_refused_cost_holds_up_the_search_until_it_is_mended(
    page, ui, cost, leave, console_errors
):
    def try_to_leave():
        for text in leave:
            page.get_by_text(text, exact=True).click()

    cost.fill("9 km")
    try_to_leave()
    expect(ui.status).to_contain_text("“9 km” is not a number")
    expect(cost).to_be_focused()
    console_errors.clear()  # The refusal itself.
    cost.fill("9")
    try_to_leave()
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 9")


def test_a_click_that_confirms_a_cost_adds_no_node(page, ui, cost):
    cost.fill("9")
    page.locator("#canvas > svg").click(position={"x": 90, "y": 90})
    ui.press("Add node")
    expect(ui.box("Graph text")).to_have_value(re.compile("S -> G 9.*A:", re.DOTALL))
    ui.press("Undo")
    expect(ui.status).to_contain_text("2 nodes")


def test_the_enter_that_confirms_japanese_input_does_not_commit(page, cost):
    cost.fill("9")
    cost.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(cost).to_be_focused()
