import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.both

COLLISIONS = """() => [...document.querySelectorAll(".paper svg")].flatMap((svg) => {
  const all = (selector) => [...svg.querySelectorAll(selector)];
  const covers = (label, other) => {
    const box = label.getBoundingClientRect(), length = other.getTotalLength();
    return Array.from({ length: 60 }, (_, n) => other.getPointAtLength((length * n) / 60))
      .map(({ x, y }) => new DOMPoint(x, y).matrixTransform(other.getScreenCTM()))
      .some(({ x, y }) => box.left < x && x < box.right && box.top < y && y < box.bottom);
  };
  const solids = all(".cost rect, .mark, .ring, .arrow");
  return all(".cost rect, .note")
    .filter((label) => solids.some((other) => other !== label && covers(label, other)))
    .map((label) => label.parentNode.textContent);
})"""


def pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, display_header_footer=True)))


def test_a_class_set_prints_a_page_each(page, ui):
    page.emulate_media(color_scheme="dark")
    page.goto("/graph/worksheet")
    page.get_by_role("link", name="Make a different graph").click()
    ui.box("Seed").fill("tangerine")
    ui.box("Versions").fill("12")
    ui.box("Nodes").fill("10")
    page.get_by_role("checkbox", name="Greedy").check()
    ui.press("Student sheets")
    sheets = page.get_by_role("article")
    expect(sheets).to_have_count(12, timeout=30_000)
    expect(sheets.first).to_have_css("color", "rgb(0, 0, 0)")
    expect(sheets.first).to_have_css("background-color", "rgb(255, 255, 255)")
    assert "tangerine" not in page.url + page.content()
    assert page.evaluate(COLLISIONS) == []
    assert pages(page, "A4") == pages(page, "Letter") == 12
    ui.press("Back")
    expect(ui.box("Seed")).to_have_value("tangerine")
    ui.press("Key")
    expect(page.get_by_role("article")).to_have_count(12)
    assert pages(page, "Letter") == 12


def test_the_problem_on_screen_has_a_sheet_and_a_key(page, ui):
    page.goto("/graph/worksheet")
    ui.menu("Steps").select_option("7")
    expect(page.get_by_role("rowheader")).to_have_count(8)
    ui.press("Show the key")
    expect(page.get_by_role("definition").last).to_have_text("418")
    assert pages(page, "Letter") == 1


def test_an_upload_gives_marks(page, ui):
    page.goto("/worksheets?seed=1")
    answers = b"student;version;algorithm;order\ns1001;1;A*;S,F,D,A,E\ns1002;one;A*;S"
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": answers}
    page.get_by_label("Answers", exact=True).set_input_files(file)
    ui.press("Mark")
    expect(ui.status).to_contain_text("Right orders: 1 of 2.", timeout=30_000)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the marks").click()
    assert '"s1001","1","astar","1"' in download.value.path().read_text(encoding="utf-8")


@pytest.mark.browser_context_args(bypass_csp=True)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(page, theme):
    page.emulate_media(color_scheme=theme)
    for address in ("/worksheets?seed=1", "/worksheets/key?seed=1", "/river/worksheet"):
        page.goto(address)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
