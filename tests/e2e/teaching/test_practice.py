import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_predicting_by_picture_list_and_keyboard(page, ui):
    page.goto("/graph/predict?questions=3")
    ui.picture.locator("[data-state=Iasi] .mark").click()
    expect(page.get_by_role("alert")).to_contain_text("not one of the nodes")
    ui.picture.locator("[data-state=Sibiu] .mark").click()
    expect(ui.status).to_contain_text("Right. The search took Sibiu")
    expect(ui.status).to_be_focused()
    for _ in ("g", "h", "f", "the first choice"):
        page.keyboard.press("Tab")
    expect(ui.button("Fagaras")).to_be_focused()
    page.keyboard.press("Enter")
    expect(ui.status).to_contain_text("Fagaras has f = 239 + 176 = 415")
    page.go_back()
    expect(ui.status).to_contain_text("Right.")
    ui.press("Rimnicu Vilcea")
    expect(ui.status).to_contain_text("took Rimnicu Vilcea")
    page.reload()
    ui.press("Zerind")
    expect(ui.status).to_contain_text("You predicted 2 of 3 steps")
    ui.press("Go on from here")
    expect(ui.button("Pitesti")).to_be_visible()


def test_another_algorithm_starts_the_practice_afresh(page, ui):
    page.goto("/graph/predict")
    ui.press("Sibiu")
    expect(ui.status).to_contain_text("Right.")
    ui.menu("Algorithm").select_option("bfs")
    expect(ui.status).to_contain_text("only choice: Arad")


def test_checking_an_order_and_following_a_match(page, ui):
    page.goto("/graph/check")
    ui.box("Your order").fill("1. arad\n2. sibiu\n3. fagaras")
    ui.press("Check")
    expect(ui.status).to_contain_text("mistake is at position 3", timeout=20_000)
    expect(ui.frontier).to_contain_text("Rimnicu Vilcea")
    page.get_by_role("link", name="Algorithm: Greedy").click()
    expect(ui.status).to_contain_text("Correct.")
    expect(ui.box("Your order")).to_have_value("1. arad\n2. sibiu\n3. fagaras")


@pytest.mark.browser_context_args(bypass_csp=True)
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, scheme):
    page.emulate_media(color_scheme=scheme)
    for address in ("predict?picks=1", "predict?picks=1&questions=1", "check?answer=Arad+Zerind"):
        page.goto(f"/graph/{address}")
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()


def test_shuffle_stays_on_the_practice_page(page, ui):
    page.goto("/puzzle/predict?picks=1")
    ui.press("Shuffle")
    ui.expect_address(r"start=\d{9}")
    expect(ui.status).to_contain_text("Which node is taken next?")
