import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both


class Canvas:
    def __init__(self, page):
        self.page = page
        self.svg = page.get_by_role("application", name="Canvas")
        self.text = page.get_by_role("textbox", name="Graph text")

    def node(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^Node {name}(,|$)"))

    def at(self, x, y):
        box = self.page.get_by_role("region", name="Picture").bounding_box()
        return box["x"] + x, box["y"] + y

    def drag(self, start, end):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=3)
        self.page.mouse.up()

    def expect_text(self, part):
        expect(self.text).to_have_value(re.compile(re.escape(part)))


@pytest.fixture
def canvas(page):
    page.goto("/graph/edit?blank=on")
    return Canvas(page)


def test_a_graph_drawn_by_pointer_is_searched_in_the_same_shape(page, ui, canvas):
    places = {"A": (150, 300), "B": (400, 120), "C": (700, 330)}
    for name, place in places.items():
        page.mouse.click(*canvas.at(*place))
        expect(canvas.node(name)).to_be_visible()
    for ends, cost in (("AB", "2"), ("BC", "1.5"), ("AC", "10")):
        canvas.drag(*(places[end] for end in ends))
        page.keyboard.type(cost)
    canvas.expect_text("A -> B 2\nB -> C 1.5\nA -> C 10\nstart = A\n")
    ui.press("Search this graph")
    expect(ui.status).to_contain_text("make it a goal")

    page.mouse.click(*canvas.at(*places["C"]))
    ui.press("Goal")
    canvas.drag(places["B"], (300, 450))
    expect(canvas.node("B")).to_be_focused()
    page.mouse.dblclick(*canvas.at(*places["A"]))
    expect(ui.box("Name")).to_be_focused()
    page.keyboard.type("Old Town\n")
    canvas.expect_text('start = "Old Town"\ngoal = C\n')

    ui.press("Search this graph")
    ui.press("Last")
    expect(ui.status).to_contain_text("3.5")
    boxes = [ui.picture.locator(f"[data-state='{name}'] .halo") for name in ("Old Town", "B", "C")]
    a, b, c = (box.bounding_box() for box in boxes)
    scale = (c["x"] - a["x"]) / 550
    assert (b["x"] - a["x"], b["y"] - a["y"]) == pytest.approx((150 * scale, 150 * scale), abs=4)


def test_a_graph_drawn_by_keyboard_is_searched(page, ui, canvas):
    ui.button("Add node").focus()
    page.keyboard.type("\neB\n4eG\n9")
    canvas.expect_text("A -> B 4\nA -> G 9\n")
    for key in ["Shift+Tab"] * 2:
        page.keyboard.press(key)
    expect(canvas.node("G")).to_be_focused()
    page.keyboard.type("g")
    canvas.expect_text("goal = G")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("2eG\n3t")
    canvas.expect_text("B -- G 3\nstart = A\ngoal = G\nh(B) = 2\n")
    page.keyboard.press("Control+Enter")
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 7")


def test_undo_redo_and_reload(page, ui, canvas):
    canvas.text.fill("# mine\nS -> G 3")
    canvas.node("G").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Delete")
    expect(canvas.text).to_have_value(re.compile(r"^# mine\nS:\npos\(S\) = \d+ \d+\n$"))
    page.keyboard.press("Control+z")
    ui.press("Undo")
    expect(canvas.text).to_have_value("# mine\nS -> G 3")
    ui.press("Redo")
    expect(page).to_have_url(re.compile("pos%28G"))
    text = canvas.text.input_value()
    page.reload()
    expect(canvas.text).to_have_value(text)


def test_a_mistake_in_the_text_loses_nothing(page, ui, canvas):
    canvas.text.fill("S -> G 3")
    expect(canvas.node("G")).to_be_visible()
    canvas.text.fill("S -> G 3\nG -> X far")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    expect(canvas.node("G")).to_be_visible()
    ui.press("Add node")
    expect(ui.status).to_contain_text("Correct the text")
    expect(page).to_have_url(re.compile("far"))
    page.reload()
    expect(canvas.text).to_have_value("S -> G 3\nG -> X far")


def test_fingers_draw_and_pinch(new_context):
    page = new_context(has_touch=True).new_page()
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/graph/edit?blank=on")
    canvas, device = Canvas(page), page.context.new_cdp_session(page)

    def swipe(*moments):
        for kind, fingers in zip(
            ("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True
        ):
            points = [dict(zip("xy", canvas.at(*finger), strict=True)) for finger in fingers]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for name, place in (("A", (60, 140)), ("B", (250, 140))):
        page.touchscreen.tap(*canvas.at(*place))
        expect(canvas.node(name)).to_be_visible()
    swipe([(60, 140)], [(250, 140)])
    canvas.expect_text("A -> B 1")
    swipe([(140, 220), (180, 220)], [(110, 220), (210, 220)])
    expect(canvas.svg).to_have_attribute("data-zoom", "1 2 4")


def test_a_street_map_keeps_its_zoom_while_it_plays(page, ui):
    lines = [f"{n} -- {n + 1}\npos({n}) = {n % 12} {n // 12}" for n in range(120)]
    text = "\n".join([*lines, "pos(120) = 0 10", "start = 0", "goal = 120"])
    page.goto("/graph?" + urlencode({"text": text, "speed": 1000}))
    svg = ui.picture.get_by_role("img", name="The graph")
    for _ in range(3):
        ui.press("Zoom in")
    expect(svg).to_have_attribute("data-zoom", "1 2 4")
    centred = svg.get_attribute("viewBox")
    page.keyboard.press("Shift+ArrowLeft")
    expect(svg).not_to_have_attribute("viewBox", centred)
    view = svg.get_attribute("viewBox")
    page.keyboard.press("ArrowRight")
    ui.expect_step(1)
    expect(ui.button("Zoom in")).to_be_focused()
    ui.press("Play")
    ui.expect_step(121, 121)
    expect(svg).to_have_attribute("viewBox", view)
    svg.drag_to(svg, source_position={"x": 99, "y": 99}, target_position={"x": 200, "y": 200})
    expect(svg).not_to_have_attribute("viewBox", view)
    ui.press("Reset the zoom")
    expect(svg).to_have_attribute("viewBox", "0 0 780 480")
    svg.hover()
    page.mouse.wheel(0, -100)
    expect(svg).not_to_have_attribute("viewBox", "0 0 780 480")
