import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


def test_a_clicker_drives_the_presenter_view(page, ui):
    page.goto("/graph?step=1")
    ui.choose("Teach", "Present")
    expect(ui.menu("Algorithm")).to_be_hidden()
    for key, step in [("PageDown", 2), ("ArrowDown", 3), ("PageUp", 2)]:
        page.keyboard.press(key)
        ui.expect_step(step)
    ui.press("Share")
    expect(ui.box("Link")).to_have_value(page.url.replace("&present=on", ""))
    ui.press("Close")
    page.keyboard.press("Escape")
    expect(ui.menu("Algorithm")).to_be_visible()


def test_present_shows_the_frontier_and_can_add_the_pseudocode_or_the_tree(page, ui):
    page.goto("/graph?algorithm=bfs&step=1&present=on")
    expect(ui.frontier.get_by_role("row")).to_contain_text(["Sibiu", "Timisoara", "Zerind"])
    code, tree = page.get_by_text("while the frontier"), page.get_by_role("img", name="Search tree")
    expect(code).to_be_hidden()
    ui.press("Pseudocode")
    expect(code).to_be_in_viewport(ratio=1)
    ui.press("Search tree")
    expect(tree).to_be_in_viewport(ratio=0.99)
    expect(ui.frontier).to_be_in_viewport()
    ui.press("Search tree")
    expect(tree).to_be_hidden()


def test_a_presented_comparison_shows_the_queue_beside_the_stack(page, ui):
    page.goto("/")
    page.get_by_role("link", name="Present queue against stack").click()
    ui.expect_step(0)
    page.wait_for_load_state()
    for _ in range(2):
        page.keyboard.press("PageDown")
    for side, first in (("Run A", "Timisoara"), ("Run B", "Fagaras")):
        waiting = page.get_by_role("region", name=side).get_by_role("list", name="Next to be taken")
        expect(waiting.get_by_role("listitem").first).to_contain_text(first)


def test_the_theme_and_the_language_follow_a_visitor_to_the_next_page(page, ui):
    page.goto("/graph?step=2")
    ui.press("Light or dark")
    ui.press("日本語")
    expect(ui.status).to_contain_text("展開")
    page.goto("/puzzle")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(ui.button("再生")).to_be_visible()


def test_a_screen_reader_hears_steps_but_not_playback(page, ui):
    page.goto("/puzzle?algorithm=bfs&speed=5")
    ui.press("Play")
    ui.expect_step(r"[2-9]")
    expect(ui.status).to_have_attribute("aria-live", "off")
    ui.press("Pause")
    ui.press("First")
    ui.expect_step(0)
    expect(ui.status).to_have_attribute("aria-live", "polite")


def test_tiles_jump_when_motion_is_reduced(page):
    page.goto("/puzzle")
    tile = page.locator(".tile").first
    expect(tile).not_to_have_css("transition-duration", "0s")
    page.emulate_media(reduced_motion="reduce")
    expect(tile).to_have_css("transition-duration", "0s")
