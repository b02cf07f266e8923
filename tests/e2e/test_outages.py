"""The page, when its server goes away or is full."""

import re
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

PATIENT = 30_000
STREET = "".join(f"n{i} -- n{(i + 1) % 120}\npos(n{i}) = {i} 0\n" for i in range(120))
STREET += "start = n0\ngoal = n1"


@pytest.fixture
def console_errors():
    """Failed requests are the subject here."""


def test_playback_says_that_the_server_is_lost_and_resumes_at_its_step(start, page, ui):
    server = start()
    page.goto(f"http://127.0.0.1:{server.port}/river?couples=300&boat=4&speed=5&step=20")
    ui.press("Play")
    ui.expect_address(r"step=2[2-9]")
    server.process.terminate()
    expect(page.get_by_role("alert")).to_contain_text("Lost the server", timeout=PATIENT)
    stopped_at = int(ui.slider.input_value())
    assert stopped_at > 20
    server.process.wait()

    with page.expect_response(re.compile("/stream"), timeout=PATIENT) as resumed:
        start(port=server.port)
    assert re.search(r"step=(\d+)", resumed.value.url)[1] == str(stopped_at)
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(ui.slider).not_to_have_value(str(stopped_at))
    expect(ui.button("Pause")).to_be_visible()


def test_playback_fetches_its_frames_when_no_stream_is_free(start, page, ui):
    address = f"http://127.0.0.1:{start(MOST_STREAMS=1).port}"
    fetched = []
    page.on("request", lambda sent: fetched.extend(re.findall(r"/frame\?.*step=(\d)", sent.url)))
    with page.expect_request(re.compile("/frame.*step=5")):  # It is fetched ahead.
        page.goto(f"{address}/graph?speed=10&step=end")
    fetched.clear()
    with urlopen(f"{address}/river/stream?speed=0.1"):
        ui.press("Play")
        expect(ui.button("Pause")).to_be_visible()
        expect(ui.button("Play")).to_be_visible()
    assert fetched[:7] == list("0123456")
    ui.expect_address("step=6")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_playback_without_a_stream_can_be_paused(start, page, ui):
    page.goto(f"http://127.0.0.1:{start(MOST_STREAMS=0).port}/river?couples=40&boat=4&speed=10")
    ui.press("Play")
    ui.expect_address("step=[3-9]")
    ui.press("Pause")
    at = int(ui.slider.input_value())
    ui.press("Back")
    ui.expect_step(at - 1)


def test_playback_far_into_a_long_run_resumes_there_after_a_restart(start, page, ui):
    server = start()
    run = "puzzle?start=867254301&algorithm=bfs&speed=5&step=90690"
    page.goto(f"http://127.0.0.1:{server.port}/{run}")
    ui.expect_step(90690, timeout=PATIENT)
    ui.press("Play")
    ui.expect_address(r"step=9069[2-9]")
    server.process.terminate()
    expect(page.get_by_role("alert")).to_contain_text("Lost the server", timeout=PATIENT)
    stopped_at = ui.slider.input_value()
    server.process.wait()
    start(port=server.port)
    expect(ui.slider).not_to_have_value(stopped_at, timeout=PATIENT)
    assert int(ui.slider.input_value()) > int(stopped_at)


def test_the_notice_covers_no_control(page, ui):
    page.route("**/frame*", lambda route: route.abort())
    page.goto("/graph")
    ui.press("Next")
    expect(page.get_by_role("alert")).to_contain_text("Lost the server")
    notice = page.get_by_role("alert").bounding_box()
    for name in ("Open…", "Play"):
        button = ui.button(name).bounding_box()
        assert abs(button["y"] - notice["y"]) > max(button["height"], notice["height"])


def test_a_busy_page_opens_by_itself_when_there_is_room(start, page, ui):
    server = start(MOST_SEARCHES=1, PATIENCE_SECONDS=1)
    asker = server.ask(f"/api/puzzle?{server.ENDLESS}")
    server.searching()
    page.goto(f"http://127.0.0.1:{server.port}/river?couples=300&boat=4")
    expect(page.get_by_role("heading", name="The server is busy")).to_be_visible()
    asker.close()
    ui.expect_step(0, r"[\d,]+", timeout=PATIENT)


def share(page, ui):
    ui.press("Share")


def paint(page, ui):
    page.get_by_role("application", name="The grid").press("5")


def add_a_node(page, ui):
    ui.press("Add node")


def pick(page, ui):
    ui.press("Pick goal")
    ui.picture.get_by_role("img", name="The graph").click()


def mark(page, ui):
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": b"student,version,order"}
    page.get_by_label("Answers", exact=True).set_input_files(file)
    ui.press("Mark")


@pytest.mark.parametrize(
    ("address", "act", "lost"),
    [
        ("/graph?present=on", share, "that was not done"),
        ("/grid", paint, "that was not done"),
        ("/graph/edit", add_a_node, "that was not done"),
        pytest.param("/graph?" + urlencode({"text": STREET}), pick, "that was not done", id="pick"),
        ("/worksheets?seed=1", mark, "could not be sent"),
    ],
)
@pytest.mark.parametrize("failure", ["no answer", "a proxy's page", "a reason"])
def test_an_action_that_fails_says_why(page, ui, address, act, lost, failure):
    def fail(route):
        if route.request.resource_type != "fetch":
            route.continue_()
        elif failure == "no answer":
            route.abort()
        elif failure == "a proxy's page":
            route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")
        else:
            route.fulfill(status=503, json={"error": "No room today."})

    page.goto(address)
    page.route("**/*", fail)
    act(page, ui)
    expect(page.get_by_text("No room today." if failure == "a reason" else lost)).to_be_visible()
