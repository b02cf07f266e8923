import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "bypass_csp": True}


@pytest.fixture
def save(page, ui, tmp_path):
    def download(button):
        with page.expect_download() as started:
            ui.press(button)
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    return download


def test_the_player_works_from_a_file(page, ui, save):
    page.goto("/graph/export")
    ui.box("First step").fill("1")
    file, asked = save("Save Player"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    expect(page.get_by_text("Part of the run: steps 1 to 6 of 6.")).to_be_visible()
    for key, step in (("ArrowLeft", 1), ("End", 6), ("ArrowRight", 6), ("PageUp", 5), ("Home", 1)):
        page.keyboard.press(key)
        ui.expect_step(step, 6)
    ui.press("Next")
    expect(ui.status).to_contain_text("Expanded Sibiu")
    ui.slider.fill("4")
    expect(ui.frontier.get_by_role("row").nth(1)).to_contain_text("Pitesti")
    ui.press("Play")
    expect(ui.status).to_contain_text("cost 418")
    expect(ui.button("Play")).to_be_visible()
    assert asked == [file.as_uri()]


def test_a_name_cannot_end_the_players_markup(page, ui, save):
    name = "</template></script><img src=x>"
    text = f'S -> "{name}"\nstart = S\ngoal = "{name}"\npos(S) = 0 0\npos("{name}") = 1 0'
    page.goto("/graph/export?" + urlencode({"text": text}))
    page.goto(save("Save Player").as_uri())
    ui.press("Next")
    expect(ui.frontier).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_slides_print_a_step_a_page(page, save):
    page.goto("/graph/export")
    page.goto(save("Save Slides").as_uri())
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 7


def test_the_picture_is_of_the_step_and_search_chosen(page, ui, save):
    page.goto("/graph/export?step=3")
    assert save("Save SVG").name == "graph-astar-step-3.svg"
    ui.menu("Algorithm").select_option("ucs")
    expect(page.get_by_role("heading", name="Export step 0")).to_be_visible()
    ui.enter("Step", "2")
    expect(page.get_by_role("heading", name="Export step 2")).to_be_visible()
    assert save("Save SVG").name == "graph-ucs-step-2.svg"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, save, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("/graph/export")
    for address in (page.url, save("Save Player").as_uri(), save("Save Slides").as_uri()):
        page.goto(address)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
