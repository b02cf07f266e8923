import pytest
from playwright.sync_api import expect

from tests.e2e.teaching.test_worksheet_printing import pages

pytestmark = pytest.mark.both


def fill_in(page, *boxes):
    for text in boxes:
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def test_a_table_is_filled_in_and_corrected_by_keyboard(page, ui):
    page.goto("/csp/check?example=chain&inference=forward")
    page.get_by_role("textbox", name="Row 1", exact=True).focus()
    fill_in(page, "A=1", "", "1..4")
    expect(ui.status).to_contain_text("1 must go. With A=1, B=1 breaks A < B.")
    expect(ui.box("Row 1, column B")).to_be_focused()
    page.keyboard.press("Control+A")
    fill_in(page, "2/3/4")
    expect(ui.status).to_contain_text("Right so far")
    expect(page.get_by_role("textbox", name="Row 2", exact=True)).to_be_focused()
    fill_in(page, "B=2", "", "", "{3, 4}", "C=3")
    expect(ui.status).to_contain_text("That is the whole table.")


@pytest.mark.parametrize("redraw", ["setting", "reload", "language"])
def test_an_unchecked_change_is_kept_and_is_not_called_right(page, ui, redraw):
    page.goto("/csp/check?example=chain&inference=forward&table=A=1||234|")
    expect(ui.status).to_contain_text("Right so far")
    page.locator("#box-1-2").fill("1234")
    if redraw == "setting":
        page.get_by_role("combobox", name="Variables").select_option("mrv")
    elif redraw == "reload":
        page.reload()
    else:
        ui.press("日本語")
    told = "答えが変更されています" if redraw == "language" else "You have changed your answer"
    expect(ui.status).to_contain_text(told)
    expect(page.locator("#answer-form .right, #answer-form [role=img]")).to_have_count(0)
    expect(page.locator("#box-1-2")).to_have_value("1234")
    page.locator("#box-1-2").press("Enter")
    expect(ui.status).to_contain_text("A < B")


def test_a_class_set_prints_a_page_each(page, ui):
    page.goto("/worksheets/constraints?seed=1&inference=mac&variables=mrv-degree&values=lcv")
    ui.box("Versions").fill("3")
    ui.press("Student sheets")
    expect(page.get_by_role("article")).to_have_count(3, timeout=30_000)
    assert pages(page, "A4") == pages(page, "Letter") == 3


def test_the_largest_sheet_is_one_page(page):
    page.goto(
        "/csp/worksheet?example=send-more&inference=mac&variables=mrv-degree&values=lcv&rows=16"
    )
    expect(page.get_by_role("article")).to_be_visible(timeout=30_000)
    assert pages(page, "A4") == pages(page, "Letter") == 1
