"""Help, and the words that explain themselves."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}


def entry(page, title=None):
    return page.get_by_role("dialog", name=title)


def test_help_leads_through_the_manual_and_asks_no_other_host(page, base_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/graph")
    for link, heading in [
        ("Help", "For students"),
        ("Check my order", "Check my order"),
        ("About Searchscope", "Searchscope"),
        ("Glossary", "Glossary"),
        ("Uniform-cost search", "Uniform-cost search (Dijkstra)"),
    ]:
        page.get_by_role("link", name=link, exact=True).first.click()
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_in_viewport()
    page.get_by_role("button", name="日本語").click()
    expect(page.get_by_role("heading", name="用語集", exact=True)).to_be_attached()
    assert any(url.endswith(".webp") for url in asked)
    assert [url for url in asked if not url.startswith(base_url)] == []


def test_a_click_explains_a_word_and_the_next_click_only_closes_it(page, ui):
    page.goto("/graph?step=2")
    ui.press("g")
    expect(entry(page, "g, the cost so far")).to_contain_text("from the start to this node")
    for name, title in [("h", "h, the estimated cost to go"), ("Next", None)]:
        box = ui.button(name).bounding_box()  # The backdrop lies over it.
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(entry(page, title)).to_have_count(1 if title else 0)
    page.keyboard.press("ArrowRight")
    ui.expect_step(3)


def test_a_key_works_while_the_closed_entry_still_has_the_focus(page, ui):
    page.goto("/graph?step=2")
    ui.press("g")
    entry(page).evaluate("""(dialog) => {
      const focused = document.activeElement;
      dialog.close();
      focused.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    }""")
    ui.expect_step(3)


def test_the_keyboard_opens_an_entry_and_returns_to_its_word_still_presenting(page, ui):
    page.goto("/graph?step=2&present=on")
    for key in ("Enter", "Space"):
        ui.button("f").press(key)
        expect(entry(page, "f, the estimated total cost")).to_be_visible()
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Escape")
        expect(entry(page)).to_have_count(0)
        expect(ui.button("f")).to_be_focused()
    ui.expect_step(2)
    ui.expect_address("present=on")


def test_an_entry_opens_the_glossary_at_itself_in_another_tab(page, ui):
    page.goto("/graph?step=2&lang=ja")
    ui.press("未到達")
    with page.expect_popup() as opened:
        entry(page, "未到達").get_by_role("link").click()
    expect(opened.value.get_by_role("heading", name="未到達")).to_be_in_viewport()


@pytest.mark.parametrize("size", [PHONE, {"width": 1366, "height": 768}], ids=str)
@pytest.mark.parametrize(
    "address",
    [
        "/graph?step=3&lang=ja",
        "/graph/compare?vs_algorithm=bfs&step=2",
        "/grid?step=3&present=on",
        "/graph/predict",
        "/lessons/heuristics?stop=1",
    ],
)
def test_every_word_on_a_page_opens_an_entry_that_is_wholly_on_the_screen(page, address, size):
    page.set_viewport_size(size)
    page.goto(address)
    frame = page.frames[-1]
    words = frame.locator("[data-term]:visible").all()
    assert words
    for word in words:
        word.evaluate("word => word.scrollIntoView(false)")  # To the bottom edge, if it can.
        word.click()
        expect(entry(frame).get_by_role("link")).to_be_visible()
        expect(entry(frame)).to_be_in_viewport(ratio=0.99)
        entry(frame).get_by_role("button").click()


def test_an_entry_that_cannot_be_fetched_says_so_and_can_be_tried_again(page, ui, console_errors):
    page.goto("/graph")
    page.route("**/help/term*", lambda route: route.abort(), times=1)
    for text in ("Lost the server", "from the start to this node"):
        ui.press("g")
        expect(entry(page)).to_contain_text(text)
        ui.press("Close")
    console_errors[:] = [line for line in console_errors if "ERR_FAILED" not in line]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_help_or_in_an_entry(page, ui, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for address in ("/help/student/python", "/help/glossary", "/graph"):
        page.goto(address)
        if address == "/graph":
            ui.press("h")
            expect(entry(page)).to_be_visible()
        assert [found["id"] for found in Axe().run(page).response["violations"]] == []
