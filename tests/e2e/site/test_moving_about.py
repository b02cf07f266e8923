"""Links, the history and long work on a published site."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.e2e.on_a_site import stay_while_loading

pytestmark = pytest.mark.site

ENDLESS = "/puzzle?start=867254301&algorithm=iddfs&max_steps=5000000&max_seconds=300"


def test_pages_and_back_do_not_restart_python(page, ui):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto("/")
    page.get_by_role("textbox", name="Graph text").fill("not yet run")
    page.get_by_role("link", name="Step through A* on a map").click()
    for step in (1, 2):
        ui.press("Next")
        ui.expect_step(step)
    ui.choose("Views", "Compare")
    expect(page).to_have_url(re.compile("#/graph/compare"))
    ui.press("Next")
    ui.expect_step(1)
    page.get_by_role("link", name="Lessons").click()
    expect(page).to_have_title(re.compile("Lessons"))
    for step, last in [(1, r"\d+"), (0, r"\d+"), (2, 6), (1, 6), (0, 6)]:
        page.go_back()
        ui.expect_step(step, last)
    page.go_back()
    expect(page.get_by_role("textbox", name="Graph text")).to_have_value("not yet run")
    page.go_forward()
    ui.expect_step(0, 6)
    ui.press("Next")
    ui.expect_step(1, 6)
    assert len(workers) == 1


def test_a_page_that_was_left_while_playing_leaves_the_next_alone(page, ui):
    page.goto("/river?speed=30&couples=30&boat=4")
    ui.press("Play")
    ui.expect_step("[1-9]\\d*")
    page.goto("/graph?speed=30")
    ui.press("Play")
    ui.expect_step(6, 6)
    expect(page).to_have_url(re.compile(r"#/graph\?speed=30&step=6$"))


def test_a_link_to_a_heading_scrolls_to_it(page):
    page.goto("/help/teacher")
    page.get_by_role("link", name="In a course page").click()
    expect(page.get_by_role("heading", name="In a course page")).to_be_in_viewport()
    page.goto("/help/glossary")
    page.get_by_role("link", name="Uniform-cost search", exact=True).first.click()
    expect(page.get_by_role("heading", name="Uniform-cost search")).to_be_in_viewport()
    page.goto("/")
    page.get_by_role("link", name="Type a graph").click()
    expect(page.get_by_role("heading", name="Your own graph")).to_be_in_viewport()
    page.get_by_role("button", name="Run").click()
    expect(page).to_have_url(re.compile(r"#/graph\?text="))


def test_posted_sheets_survive_a_reload(page):
    page.goto("/worksheets?seed=4711&versions=2")
    page.get_by_role("button", name="Student sheets").click()
    expect(page).to_have_url(re.compile("#/worksheets/sheets$"))
    sheets = page.locator("main").inner_text()
    page.reload()
    assert page.locator("main").inner_text() == sheets


def test_back_brings_back_what_was_typed(page, ui):
    def leave_and_return():
        page.get_by_role("link", name="Lessons").click()
        expect(page).to_have_title(re.compile("Lessons"))
        page.go_back()

    page.goto("/worksheets?seed=1")
    page.get_by_label("Seed").fill("77")
    leave_and_return()
    expect(page.get_by_label("Seed")).to_have_value("77")
    page.goto("/graph")
    page.get_by_text("Edit", exact=True).click()
    page.locator("#option-text").fill("A -> B 3")
    leave_and_return()
    expect(page.locator("#option-text")).to_have_value("A -> B 3")


def test_building_pattern_tables_can_be_cancelled(page, ui):
    page.goto("/puzzle?start=1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15&heuristic=patterns")
    expect(page.get_by_role("progressbar", name="Pattern tables")).to_have_attribute(
        "value", re.compile("[1-9]")
    )
    with page.workers[-1].expect_event("close"):
        ui.press("Cancel")
    page.goto("/puzzle?start=867254301&step=end")
    expect(ui.status).to_contain_text("31")
    expect(page.locator("#site-status")).to_be_hidden()


@pytest.mark.parametrize("how", ["Cancel", "leaving"])
def test_a_long_search_shows_progress_and_its_helper_is_ended(page, ui, eventually, how):
    page.goto(ENDLESS)
    expect(page.get_by_text(re.compile(r"\d,\d{3} steps so far"))).to_be_visible()
    ui.press("Next")
    ui.expect_step(1, "…")
    [*_, helper] = page.workers
    with helper.expect_event("close"):
        if how == "Cancel":
            ui.press("Cancel")
            expect(ui.status).to_contain_text("nothing is proved")
        else:
            page.get_by_role("link", name="Lessons").click()
    page.goto("/puzzle?start=867254301&step=end")
    expect(ui.status).to_contain_text("31")


def test_a_download_that_waits_for_a_search_can_be_cancelled(page, ui):
    page.goto("/graph")
    stay_while_loading(page)
    page.evaluate(
        "address => { location.hash = address }", ENDLESS.replace("?", "/export?format=csv&")
    )
    status = page.locator("#site-status")
    status.get_by_role("button", name="Cancel").click()
    expect(status).to_be_hidden()
    expect(page).to_have_url(re.compile("#/graph$"))
    ui.press("Next")
    ui.expect_step(1, 6)


def test_the_browser_draws_a_png(page, ui):
    page.goto("/graph/export?step=3")
    assert page.get_by_role("img", name="Preview").evaluate("i => i.decode().then(() => true)")
    with page.expect_download() as download:
        ui.press("Save PNG")
    assert download.value.suggested_filename == "graph-astar-step-3.png"
    image = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    assert image.width == 2436
    assert (0, 106, 168) in {colour for _, colour in image.getcolors(1 << 20)}


def test_a_large_upload_stays_in_this_browser_and_share_says_so(page, ui, browser):
    roads = "from,to,cost\n" + "".join(f"Stop {n},Stop {n + 1},1\n" for n in range(350))
    page.goto("/graph")
    ui.press("Open…")
    file = {"name": "roads.csv", "mimeType": "text/csv", "buffer": roads.encode()}
    page.get_by_label("File", exact=True).set_input_files(file)
    ui.press("Search it")
    ui.expect_address("stored=\\w+")
    page.reload()
    ui.press("Last")
    expect(ui.status).to_contain_text("350")
    ui.choose("Teach", "Share")
    expect(page.get_by_role("dialog")).to_contain_text("will not work for anyone else")
    with browser.new_page(locale="en") as other:
        other.goto(ui.box("Link").input_value())
        expect(other.get_by_text("stays in the browser that opened it")).to_be_visible()


def test_a_file_past_a_phones_limit_is_refused(page, ui):
    page.goto("/graph")
    ui.press("Open…")
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": b"a,b\n" * 2_600_000}
    page.get_by_label("File", exact=True).set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("limit of 10 MB")
