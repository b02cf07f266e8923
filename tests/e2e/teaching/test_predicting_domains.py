import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def value(page, name):
    return page.get_by_role("checkbox", name=name)


def test_a_round_of_predict_by_keyboard_and_by_mouse(page, ui):
    page.goto("/csp?inference=forward")
    ui.choose("Practise", "Predict")
    value(page, "Q = red").focus()
    for key in ("ArrowDown", "ArrowDown", "Space", "ArrowDown", "Space", "Enter"):
        page.keyboard.press(key)
    expect(ui.status).to_contain_text("Right. Forward checking removes red from NT")
    expect(ui.status).to_be_focused()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    value(page, "V = red").click()
    ui.button("Check").dblclick()
    expect(ui.status).to_contain_text("V = red stays")
    expect(page.get_by_role("list", name="Your answers").get_by_role("listitem")).to_have_count(2)
    ui.press("None of them")
    expect(page.get_by_role("heading", name="Question 4")).to_be_visible()
    ui.press("Start again")
    ui.press("Choose by fewest values")
    ui.press("SA")
    expect(ui.status).to_contain_text("SA has the highest degree (5)")


def test_the_explorer_leads_to_the_table_of_work_and_back(page, ui):
    page.goto("/csp?example=late-failure&step=3")
    ui.press("See all 18 settings side by side")
    rows = page.get_by_role("row").filter(has_text="solved")
    expect(rows).to_have_count(18, timeout=60_000)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download as CSV").click()
    assert len(saving.value.path().read_text("utf-8-sig").splitlines()) == 19
    rows.last.get_by_role("link").first.click()
    expect(ui.menu("Inference")).to_have_value("mac")
    expect(ui.menu("Example")).to_have_value("late-failure")
