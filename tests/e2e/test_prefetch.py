"""Next and Back do not wait for the network, and never show a frame of another run or view."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

FRAMES = re.compile("/frame")
LONG_RUN = "/river?couples=100&boat=4"


class Traffic:
    """The options of each frame that the page has asked for, and of each that has arrived."""

    def __init__(self, page):
        self.page, self.asked, self.arrived = page, [], []
        page.on("request", lambda request: self._note(self.asked, request))
        page.on("requestfinished", lambda request: self._note(self.arrived, request))

    def _note(self, frames, request):
        if FRAMES.search(request.url):
            frames.append(dict(parse_qsl(urlsplit(request.url).query)))

    def wait_for(self, positions, axis="step", **options):
        for at in positions:
            wanted = {axis: str(at), **options}.items()
            while not any(wanted <= each.items() for each in self.arrived):
                self.page.wait_for_event("requestfinished")

    def steps(self):
        """Without the polls that a page sends, with no step, until a long search has ended."""
        return [int(each["step"]) for each in self.asked if "step" in each]


@pytest.fixture
def traffic(page):
    return Traffic(page)


@pytest.mark.parametrize(
    ("address", "axis"),
    [
        ("/graph?step=3", "step"),
        ("/graph?part=3", "part"),
        ("/puzzle?move=3", "move"),
        ("/grid/compare?vs_algorithm=bfs&step=3", "step"),
        ("/graph?step=3&present=on&lang=ja&theme=dark", "step"),
    ],
)
@pytest.mark.parametrize("keys", [[("Right", 4), ("Right", 5), ("Left", 4)], [("Left", 2)]])
def test_steps_are_drawn_as_the_server_draws_them_while_the_network_is_held(
    page, ui, traffic, address, axis, keys
):
    def frame(of):
        return re.sub(r"\s+", " ", of.locator("#frame").text_content())

    fresh, expected = page.context.new_page(), {}
    for at in {at for _, at in keys}:
        fresh.goto(address.replace(f"{axis}=3", f"{axis}={at}"))
        expected[at] = frame(fresh)
    fresh.close()
    page.goto(address)
    traffic.wait_for([2, 4, 5], axis)
    release = ui.hold(FRAMES)
    for key, at in keys:
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#moment")).to_have_attribute("data-at", str(at))
        assert frame(page) == expected[at]
        ui.expect_address(f"{axis}={at}")
    release()


def test_no_frame_is_fetched_twice_when_stepping_to_and_fro(page, ui, traffic):
    page.goto(LONG_RUN)
    traffic.wait_for([1, 2])
    for name, step in [*(("Next", at) for at in range(1, 6)), *(("Back", at) for at in (4, 3, 2))]:
        ui.press(name)
        ui.expect_step(step)
    assert sorted(traffic.steps()) == list(range(8))


def test_a_new_run_gets_no_frame_of_the_old_one(page, ui, traffic):
    page.goto("/graph?algorithm=astar")
    traffic.wait_for([1, 2])
    release = ui.hold(FRAMES)
    ui.menu("Algorithm").select_option("greedy")
    ui.expect_step(0, 4)
    ui.press("Next")
    ui.expect_step(0, 4)
    release()
    ui.expect_step(1, 4)


def test_a_new_view_gets_no_frame_of_the_old_one(page, ui, traffic):
    page.goto("/graph?step=1")
    traffic.wait_for([0, 2, 3])
    page.get_by_text("State table", exact=True).click()
    ui.press("Next")
    ui.expect_step(2)
    expect(page.get_by_role("columnheader", name="parent")).to_be_visible()


def test_a_new_language_gets_no_frame_in_the_old_one(page, ui, traffic):
    page.goto("/graph")
    traffic.wait_for([1, 2])
    ui.press("日本語")
    ui.press("次へ")
    expect(ui.status).to_contain_text("Arad を展開")


def test_frames_in_another_tabs_language_are_not_kept(page, ui, traffic, base_url):
    page.goto("/graph")
    traffic.wait_for([1, 2])
    page.context.add_cookies([{"name": "lang", "value": "ja", "url": base_url}])
    # The first of the two new frames to arrive makes the page drop the other.
    with page.expect_event("requestfinished"):
        ui.press("Next")
    page.context.clear_cookies()
    for name, step in [("Back", 0), ("Next", 1), ("Next", 2), ("Next", 3)]:
        ui.press(name)
        ui.expect_step(step)


@pytest.mark.parametrize("noticed_by", ["leaving the window", "a lost request"])
def test_a_server_that_may_have_changed_is_asked_again(
    page, ui, traffic, console_errors, noticed_by
):
    def changed(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("Sibiu", "Hermannstadt"))

    page.goto("/graph")
    traffic.wait_for([1, 2])
    if noticed_by == "a lost request":
        page.route(FRAMES, lambda route: route.abort(), times=1)
        with page.expect_event("requestfailed"):
            ui.press("Next")
        expect(page.get_by_role("alert")).to_be_hidden()
    else:
        page.evaluate("dispatchEvent(new Event('blur'))")  # A headless window never loses focus.
    page.route(FRAMES, changed)
    ui.press("Next")
    expect(ui.picture).to_contain_text("Hermannstadt")
    page.unroute_all(behavior="ignoreErrors")
    console_errors[:] = [line for line in console_errors if "ERR_FAILED" not in line]


def test_nothing_is_fetched_ahead_during_playback(page, ui, traffic):
    page.goto(LONG_RUN + "&speed=10")
    traffic.wait_for([1, 2])
    ui.press("Play")
    ui.expect_step(r"\d\d+")
    assert sorted(traffic.steps()) == [1, 2]
    ui.press("Pause")
    at = int(ui.slider.input_value())
    traffic.wait_for([at - 1, at + 1])


def test_nothing_is_fetched_ahead_during_a_drag(page, ui, traffic):
    page.goto(LONG_RUN)
    traffic.wait_for([1, 2])
    box, visited = ui.slider.bounding_box(), []
    for share in (0.3, 0.6, 0.9):
        before = ui.slider.input_value()
        page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] - 10)
        if not visited:
            page.mouse.down()
        expect(ui.slider).not_to_have_value(before)
        visited.append(int(ui.slider.input_value()))
        ui.expect_step(visited[-1])
    assert traffic.steps()[2:] == visited
    page.mouse.up()
    traffic.wait_for([visited[-1] - 1, visited[-1] + 1])
