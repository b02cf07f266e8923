import re
from urllib.parse import urlencode
from xml.etree import ElementTree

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


def open_export(page):
    page.locator("#menu-teach summary").click()
    page.get_by_role("link", name="Export").click()
    preview = page.get_by_role("img", name="Preview")
    expect(preview).not_to_have_js_property("naturalWidth", 0)
    return preview


def nodes_in(svg):
    """The classes of each node of a picture, and its words."""
    groups = ElementTree.fromstring(svg).iterfind(".//{*}g[@transform][@class]")
    return [
        (group.get("class"), set(" ".join(group.itertext()).split()))
        for group in groups
        if {"current", "expanded", "frontier", "skipped", "unreached"}
        & set(group.get("class").split())
        and group.find("{*}text") is not None
    ]


@pytest.mark.parametrize(
    ("address", "word", "name"),
    [
        ("/graph?step=4&stage=tree&skipped=on", "Step", "graph-astar-tree-step-5.svg"),
        ("/graph?move=1", "Move", "graph-astar-move-2.svg"),
        ("/graph?step=1&panel=heuristic", "Step", "graph-astar-step-2.svg"),
        ("/graph/compare?vs_algorithm=greedy&step=2", "Step", "graph-astar-vs-greedy-step-3.svg"),
    ],
)
def test_export_gives_what_is_on_screen(page, ui, save, address, word, name):
    page.goto(address)
    expect(page.locator("[data-pending]")).to_have_count(0)
    ui.press("Next")
    ui.expect_step(name[-5], word=word)
    pictures = page.locator(".picture > svg").evaluate_all(
        "(all) => all.map((svg) => svg.outerHTML)"
    )
    on_screen = [node for svg in pictures for node in nodes_in(svg)]
    preview = open_export(page)
    file = save("Save SVG")
    assert file.name == name
    assert len(on_screen) >= 15
    assert nodes_in(file.read_text("utf-8")) == on_screen
    assert page.request.get(preview.get_attribute("src")).body() == file.read_bytes()


@pytest.mark.both
def test_the_page_changes_the_view_and_saves_each_kind_of_picture(page, ui, save):
    page.goto("/puzzle/export?step=2")
    expect(ui.button("Save TikZ")).to_be_disabled()
    page.get_by_role("link", name="Search tree").click()
    page.get_by_role("link", name="Skipped repeats").click()
    ui.expect_address("skipped=on")
    assert r"\node[skipped" in save("Save TikZ").read_text("utf-8")
    assert save("Save PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, save, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto("/graph/export")
    for address in (page.url, save("Save Player").as_uri(), save("Save Slides").as_uri()):
        page.goto(address)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
