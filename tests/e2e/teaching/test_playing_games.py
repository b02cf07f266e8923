import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def place(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}:"))


def moves(page):
    return page.get_by_role("list", name="Moves played").get_by_role("link")


def test_a_whole_game_by_keyboard(page, ui):
    page.goto("/tictactoe/play")
    place(page, "Square 1").focus()
    for keys, reply in (
        (["ArrowRight", "ArrowDown", "Enter"], "O1"),
        (["ArrowUp", "Space"], "O8"),
        (["4"], "O6"),
        (["ArrowLeft", "ArrowUp", "Tab", "Tab", "Enter"], "O7"),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(ui.status).to_contain_text(re.compile(f"The search played {reply}.*Exact", re.S))
    page.keyboard.press("9")
    expect(ui.status).to_contain_text("It is a draw.")
    expect(place(page, "Square 9")).to_be_focused()
    expect(moves(page)).to_have_count(9)


def test_a_setting_keeps_the_game_and_a_move_opens_its_search(page, ui):
    page.goto("/connect4/play?max_depth=1")
    place(page, "Column 1").click()
    expect(ui.status).to_contain_text("The search played O4")
    ui.expect_address("played=1.4")
    ui.enter("Depth limit", "3")
    expect(ui.status).to_contain_text("3 moves ahead")
    expect(moves(page)).to_have_text([re.compile("X1"), re.compile("O4")])
    moves(page).last.click()
    expect(ui.box("Columns played")).to_have_value("1")
    expect(ui.status).to_contain_text("3 moves ahead")


def test_hint_undo_and_new_games(page, ui):
    page.goto("/tictactoe/play?played=5.1")
    ui.press("Hint")
    expect(place(page, "Square 3")).to_have_accessible_name("Square 3: empty; value ≤ 0")
    ui.press("Undo")
    expect(moves(page)).to_have_count(0)
    ui.press("New game as O")
    expect(ui.status).to_contain_text("The search played X1. Your move, as O.")
    ui.enter("Board", "X...O...X")
    expect(place(page, "Square 9")).to_have_accessible_name("Square 9: X")
    expect(moves(page)).to_have_count(0)


def test_a_round_of_predict_by_keyboard(page, ui):
    page.goto("/game?step=0")
    ui.choose("Practise", "Predict")
    ui.enter("Value of B", "three")
    expect(ui.status).to_contain_text("does not count")
    ui.enter("Value of B", "３")
    expect(ui.box("Value of C")).to_be_focused()
    expect(ui.box("Value of C")).to_be_empty()
    ui.enter("Value of C", "<= 2")
    expect(ui.status).to_contain_text("Is the next child, I, pruned?")
    expect(ui.status).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    for value, verdict in (("≤14", "It is pruned"), ("5", "It is searched")):
        ui.enter("Value of D", value)
        ui.press(verdict)
    ui.enter("Value of D", "2")
    ui.enter("Value of A", "3")
    expect(ui.status).to_contain_text("You answered 8 of 9 questions correctly.")
    expect(page.get_by_role("group", name="Review")).to_contain_text("So L is searched.")


def test_the_columns_are_large_enough_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/connect4/play")
    first, last = (place(page, f"Column {n}").bounding_box() for n in (1, 7))
    assert min(first["width"], first["height"]) >= 44
    assert 0 <= first["x"] < last["x"] + last["width"] <= 360


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(page, ui, theme):
    for address, words in (
        ("/tictactoe/play?played=5.1&hint=on", "Exact"),
        ("/connect4/play?played=4.4&hint=on", "Limited"),
        ("/game/predict?answers=4", "Not quite"),
        ("/game/predict?answers=3_2", "Right"),
    ):
        page.goto(f"{address}&theme={theme}")
        expect(ui.status).to_contain_text(words)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
