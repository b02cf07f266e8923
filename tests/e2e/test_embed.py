"""Pages with embed=on, in a frame in a course page on another site."""

import re
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.e2e.conftest import Explorer
from tests.e2e.test_files import TRANSFER
from tests.e2e.test_legibility import FAULTS, STREETS, short

SIZES = [(640, 480), (800, 600), (960, 540), (961, 480), (1200, 700)]
PLAYERS = [
    "/graph?step=3",
    "/graph?algorithm=greedy&step=3&lang=ja",
    f"/graph?{STREETS}&step=20",
    "/grid?step=6",
    "/puzzle?step=4&lang=ja",
    "/river?step=4",
    "/sudoku?step=9&lang=ja",
    "/knight?step=9",
    "/csp?example=late-failure&inference=forward&step=5",
    "/landscape?algorithm=annealing&step=9&lang=ja",
    "/graph/compare?vs_algorithm=greedy&step=3",
    "/grid/compare?example=swamp&vs_algorithm=bfs&step=22&lang=ja",
    "/puzzle/compare?vs_heuristic=misplaced&step=4",
]
PARTS = (
    ".masthead, .picture, [role=status], #frontier, #choices, .side .next-up, #controls, #speed, "
    "#stretch"
)
# The box of each part, and whatever is out of view, on top of another part, or cut off.
LAYOUT = """async (selector) => {
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const parts = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const boxes = parts.map((each) => each.getBoundingClientRect());
  const faults = [];
  for (const [index, { left, top, right, bottom, height }] of boxes.entries()) {
    const { id } = parts[index];
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom, height - 20) < -0.5)
      faults.push(`out of view: ${id}`);
    const covers = (other) =>
      Math.min(right, other.right) - Math.max(left, other.left) > 1 &&
      Math.min(bottom, other.bottom) - Math.max(top, other.top) > 1;
    if (id !== "speed" && boxes.slice(0, index).some(covers)) faults.push(`overlap: ${id}`);
  }
  for (const each of document.querySelectorAll("html, [role=status]"))
    if (each.scrollHeight > each.clientHeight + 1) faults.push(`scrolls: ${each.id || "page"}`);
  if (document.querySelector(".picture [data-showing=part]")) faults.push("part of a picture");
  // The frontier ends higher when the Replay button is under it.
  const places = boxes.map(({ x, y, width, height }, index) =>
    [x, y, width, parts[index].id === "frontier" ? 0 : height].map(Math.round));
  return { faults, places };
}"""


class CoursePage(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = {name: escape(text) for name, [text] in parse_qs(urlsplit(self.path).query).items()}
        page = f"""<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0">
            <input aria-label="Notes"><script>document.querySelector("input").focus()</script>
            <div style="height: {asked["above"]}px"></div>
            <iframe title="Search" src="{asked["src"]}" width="{asked["width"]}" height="480"
                style="border: 0"></iframe>
            <div style="height: 2000px"></div>"""
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def course():
    """The app is at 127.0.0.1, so localhost is another site, and the frame gets no cookies."""
    with ThreadingHTTPServer(("127.0.0.1", 0), CoursePage) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


@pytest.fixture
def embed(page, course, app_root):
    """Opens a course page that frames an address, and gives the frame."""
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(
        """for (const name of ["sessionStorage", "localStorage"])
          Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });"""
    )

    def embed(address, above=0, width=640):
        src = app_root + address + ("&" if "?" in address else "?") + "embed=on"
        page.goto(f"{course}/?above={above}&width={width}&src={quote(src, safe='')}")
        frame = page.get_by_title("Search").element_handle().content_frame()
        expect(frame.get_by_role("banner")).to_be_visible()
        expect(frame.locator("[data-pending]")).to_have_count(0, timeout=60_000)
        return frame

    return embed


def resize(frame, size):
    frame.frame_element().evaluate("(frame, [w, h]) => { frame.width = w; frame.height = h }", size)
    frame.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=size)


def places_at_every_size(frame):
    """Checks the page at each size, and gives where its parts are."""
    places, faults = [], []
    for size in SIZES:
        resize(frame, size)
        layout = frame.evaluate(LAYOUT, PARTS)
        found = layout["faults"] + frame.evaluate(FAULTS, {"least": 11, "target": 24})
        faults += [(size, fault) for fault in found]
        places.append(layout["places"])
    assert faults == []
    assert {len(each) for each in places} in ({5}, {6}, {9})  # Predict, the explorer, Compare
    return places


def expect_embedded(frame, language):
    expect(frame.locator("html")).to_have_attribute("lang", language)
    expect(frame.get_by_role("banner").get_by_role("link")).to_have_count(1)
    expect(frame.get_by_role("banner").get_by_role("link")).to_have_attribute("target", "_blank")


@pytest.mark.parametrize("address", PLAYERS, ids=short)
def test_everything_is_in_view_and_stays_in_place_up_to_the_verdict(embed, address):
    frame = embed(address)
    before = places_at_every_size(frame)
    frame.get_by_role("button", name=re.compile("^(Last|最後)")).click()
    expect(frame.locator("[role=status]:not(.concluded)")).to_have_count(0)
    assert places_at_every_size(frame) == before


@pytest.mark.parametrize("address", ["/graph/predict", "/grid/predict?lang=ja", "/puzzle/predict"])
def test_predict_is_in_view_and_stays_in_place_after_a_pick(embed, address):
    frame = embed(address)
    before = places_at_every_size(frame)
    frame.get_by_role("table").get_by_role("cell").get_by_role("button").last.click()
    expect(frame.locator(".picks li")).to_have_count(1)
    assert places_at_every_size(frame) == before


@pytest.mark.both
def test_the_smallest_frame_shows_every_town_and_cost_of_romania(embed):
    picture = Explorer(embed("/graph?step=3")).picture
    for text in ("Arad", "Oradea", "Neamt", "Eforie", "Giurgiu", "Drobeta", "211", "f 415"):
        expect(picture.locator("text").get_by_text(text, exact=True)).to_be_in_viewport(ratio=1)


def test_follow_shows_the_costs_that_a_small_comparison_leaves_out(embed):
    side = embed("/graph/compare?vs_algorithm=greedy&step=1").get_by_role("region", name="Run A")
    cost = side.get_by_role("img", name="The graph").get_by_text("140", exact=True)
    expect(cost).to_be_hidden()
    side.get_by_role("button", name="Follow").click()
    expect(cost).to_be_in_viewport()


def test_a_narrow_frame_has_the_phones_layout(embed):
    frame = embed("/graph?step=3")
    resize(frame, (360, 480))
    ui = Explorer(frame)
    next_up = frame.get_by_role("list", name="Next to be taken")
    for part in (ui.picture, ui.status, next_up, ui.button("Next")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert frame.evaluate(FAULTS, {"least": 11, "target": 44}) == []


@pytest.mark.both
def test_keys_step_in_the_language_of_the_address_and_leave_the_history_alone(page, embed):
    frame = embed("/graph?lang=ja")
    entries = page.evaluate("history.length")
    page.keyboard.press("Tab")
    expect(frame.get_by_role("button", name="オプション")).to_be_focused()
    frame.wait_for_function("() => document.hasFocus()")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(frame.get_by_text("ステップ 4 / 6")).to_be_visible()
    assert page.context.cookies() == []
    assert page.evaluate("[history.length, scrollY]") == [entries, 0]


@pytest.mark.both
def test_the_same_step_opens_in_a_new_tab_with_its_menus(page, embed):
    frame = embed("/graph?algorithm=greedy")
    Explorer(frame).press("Next")
    Explorer(frame).expect_step(1)
    expect(frame.get_by_role("banner")).to_contain_text("Romania · Greedy")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new tab").click()
    Explorer(opened.value).expect_step(1, 4)
    expect(opened.value.get_by_role("navigation", name="Menu")).to_be_visible()


@pytest.mark.parametrize(
    "address",
    ["/lessons/heuristics?stop=2", "/graph?example=junctions&solutions=all&step=end&solution=2"],
)
@pytest.mark.both
def test_loading_takes_neither_the_focus_nor_the_scroll_position(page, embed, address):
    embed(address, above=1500, width=360)
    expect(page.get_by_role("textbox", name="Notes")).to_be_focused()
    assert page.evaluate("scrollY") == 0


def test_the_wheel_over_a_map_scrolls_the_course_page_and_zooms_with_ctrl(page, embed):
    frame = embed(f"/graph?{STREETS}")
    streets = frame.get_by_role("img", name="The graph")
    streets.hover()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -200)
    page.keyboard.up("Control")
    expect(streets).not_to_have_attribute("viewBox", re.compile("^0 0 "))
    page.mouse.wheel(0, 200)
    page.wait_for_function("() => scrollY > 0")


@pytest.mark.parametrize("size", [(640, 480), (1200, 700)], ids=str)
def test_a_mistake_in_the_options_can_be_corrected(embed, console_errors, size):
    frame = embed("/puzzle?start=123")
    resize(frame, size)
    console_errors.clear()  # The page answers 400 on purpose.
    ui = Explorer(frame)
    ui.enter("Start", "123456708")
    ui.expect_step(0)
    expect(ui.menu("Algorithm")).to_be_hidden()
    ui.press("Options")
    ui.menu("Algorithm").select_option("bfs")
    expect(frame.get_by_role("banner")).to_contain_text("Breadth-first")
    expect_embedded(frame, "en")


def follow(frame, control):
    with frame.expect_navigation():
        control.click()
    expect_embedded(frame, "ja")


@pytest.mark.both
def test_links_and_forms_stay_embedded_and_in_their_language(embed):
    frame = embed("/graph/predict?step=6&lang=ja&theme=dark")
    follow(frame, frame.locator("#stretch").get_by_role("button"))
    follow(frame, frame.get_by_role("main").get_by_role("link").first)
    expect(frame.get_by_role("slider")).to_be_visible()
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.both
def test_a_posted_form_stays_embedded(embed):
    frame = embed("/worksheets?lang=ja")
    follow(frame, frame.locator("[formaction*=sheets][formmethod]").first)
    expect(frame.locator("[data-posted]")).to_be_visible()


@pytest.mark.both
def test_a_lesson_stays_embedded_and_its_live_page_has_its_language(embed):
    frame = embed("/lessons/heuristics?lang=ja")
    follow(frame, frame.get_by_role("navigation").get_by_role("link"))
    expect(frame.frame_locator("iframe").locator("html")).to_have_attribute("lang", "ja")


def test_the_editor_stays_embedded_and_in_its_language(embed):
    frame = embed("/graph/edit?lang=ja")
    with frame.page.expect_response(lambda response: response.request.method == "POST") as answer:
        frame.locator("[data-edit=blank]").click()
    assert answer.value.request.headers["accept-language"] == "ja"
    frame.wait_for_url(lambda url: "embed=on" in url and "blank=on" in url)
    frame.locator("[data-edit=undo]").click()  # A blank canvas cannot be searched.
    frame.locator("[data-edit=search]").click()
    expect(frame.locator("#moment")).to_be_visible()
    expect_embedded(frame, "ja")


@pytest.mark.both
def test_a_dropped_file_is_searched_in_the_frame(embed):
    frame = embed("/graph?lang=ja")
    files = frame.evaluate_handle(TRANSFER, [{"roads.csv": "from,to,cost\nS,A,1\nA,G,2\n"}, ""])
    frame.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(frame.locator("#reading")).not_to_be_empty()
    follow(frame, frame.locator("#keep"))
    expect(frame.get_by_role("status")).to_contain_text("S")
