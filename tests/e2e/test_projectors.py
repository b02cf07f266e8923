"""Nothing is covered or cut off at the sizes that projectors have."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)], ids=str)


@pytest.fixture(autouse=True)
def projector(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


@pytest.mark.parametrize("address", ["/puzzle?step=4", "/river?step=end&lang=ja"])
def test_the_presenters_buttons_and_legend_do_not_cover_the_picture(page, address):
    page.goto(address + "&present=on")
    picture, podium, legend = (
        page.locator(part).bounding_box() for part in ("#picture", "#podium", "#legend")
    )
    assert podium["x"] >= picture["x"] + picture["width"]
    assert legend["y"] >= picture["y"] + picture["height"] - 1


def test_a_lesson_keeps_its_controls_in_view(page):
    page.goto("/lessons/heuristics?stop=2")
    live = page.frame_locator("iframe")
    expect(live.get_by_role("list", name="Expansion order")).to_be_in_viewport(ratio=0.99)


def test_the_frontiers_names_are_whole_and_as_large_as_its_numbers(page, ui):
    page.goto("/graph?step=2")
    name, *_, f = ui.frontier.get_by_role("row").nth(1).get_by_role("cell").all()
    expect(name).to_have_css("font-size", f.evaluate("cell => getComputedStyle(cell).fontSize"))
    assert name.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
