from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.solver.formats.test_workbooks import saved

pytestmark = pytest.mark.both

WORKER = 30_000
INPUTS = Path(__file__).parent.parent / "inputs"
TRANSFER = """([files, text]) => {
    const transfer = new DataTransfer();
    for (const [name, data] of Object.entries(files)) transfer.items.add(new File([data], name));
    if (text) transfer.setData("text/plain", text);
    return transfer;
}"""


def shipped(name):
    return (INPUTS / name).read_text("utf-8")


def drop(page, files):
    page.goto("/")
    page.dispatch_event(
        "main", "drop", {"dataTransfer": page.evaluate_handle(TRANSFER, [files, ""])}
    )
    return page.get_by_role("dialog")


def search_it(ui):
    ui.press("Search it")
    ui.expect_step(0, timeout=WORKER)
    ui.press("Last")


def choose(page, name, data):
    page.goto("/graph")
    page.get_by_role("button", name="Open…").click()
    page.get_by_label("File", exact=True).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )
    return page.get_by_role("dialog")


def test_an_upload_asks_for_its_encoding_and_its_cost_and_is_searched(page, ui):
    table = "from,to,km,minutes\n東京,横浜,30,25\n横浜,大阪,480,130\n東京,大阪,600,150\n"
    dialog = choose(page, "路線.csv", table.encode("shift_jis"))
    expect(dialog).to_contain_text("not Unicode", timeout=WORKER)
    dialog.get_by_label("Encoding").select_option("Shift_JIS")
    dialog.get_by_label("Cost").select_option("km")
    expect(dialog).to_contain_text("3 nodes and 3 one-way edges")
    dialog.get_by_label("Edges").select_option("All two-way")
    expect(dialog).to_contain_text("3 two-way edges")
    dialog.get_by_label("From", exact=True).fill("大阪")
    dialog.get_by_label("To", exact=True).fill("東京")
    ui.press("Search it")
    expect(ui.status).to_contain_text("大阪", timeout=WORKER)
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 510")


def test_a_dropped_file_is_read(page, ui):
    expect(drop(page, {"room.txt": "S..\n.#.\n..G"})).to_contain_text("3 × 3 cells", timeout=WORKER)
    ui.press("Search it")
    ui.expect_step(0)


def test_the_header_and_each_column_are_set_by_menus(page, ui):
    dialog = choose(page, "roads.csv", b"Leeds,York,M1\nBath,Hull,A4\n")
    expect(dialog).to_contain_text("Choose with “Header”", timeout=WORKER)
    ui.menu("Header").select_option("There is no header")
    expect(dialog).to_contain_text("choose the columns with the menus above them")
    ui.menu("Column 2").select_option("From")
    expect(ui.menu("Column 2")).to_have_attribute("data-role", "from")
    ui.menu("Column 3").select_option("To")
    expect(dialog).to_contain_text("from column 2 to column 3")
    expect(dialog.get_by_role("img", name="A picture of what was read")).to_contain_text("M1")
    ui.menu("Column 2").select_option("To")
    expect(ui.menu("Column 3")).to_have_value("from")
    search_it(ui)
    ui.expect_address("text=M1\\+-%3E\\+York\\+1%0AA4\\+-%3E\\+Hull\\+1%0A")


def test_a_sheet_and_its_cost_are_chosen(page, ui):
    book = saved(Old=[["X", "Y", 1]], New=[["from", "to", "km", "min"], ["A", "B", 3, 8]])
    dialog = choose(page, "roads.xlsx", book)
    expect(dialog).to_contain_text("The sheet “Old” was read", timeout=WORKER)
    ui.menu("Sheet").select_option("New")
    expect(dialog).to_contain_text("more than one number")
    ui.menu("Column 4").select_option("Cost")
    expect(ui.menu("Cost")).to_have_value("min")
    search_it(ui)
    expect(ui.status).to_contain_text("cost 8")


def test_roads_dropped_with_their_estimates_are_made_two_way_by_one_click(page, ui):
    files = {name: shipped(name) for name in ("estimates_only.csv", "two_way_roads.csv")}
    expect(drop(page, files)).to_contain_text("3 nodes have estimates", timeout=WORKER)
    page.get_by_label("From", exact=True).fill("Mill")
    search_it(ui)
    expect(ui.status).to_contain_text("cost 9")
    expect(ui.status).to_contain_text("With two-way edges, a path costs 7")
    ui.press("Make them two-way")
    expect(ui.status).to_contain_text("cost 7")
    expect(ui.button("Make them two-way")).to_be_hidden()


def test_a_grid_of_digits_asks_for_its_wall(page, ui):
    dialog = choose(page, "maze.txt", shipped("zero_one_maze.txt").encode())
    expect(dialog).to_contain_text("which is the wall", timeout=WORKER)
    ui.menu("Wall").select_option("1")
    ui.menu("Moves").select_option("4")
    dialog.get_by_label("To", exact=True).fill("0,2")
    search_it(ui)
    expect(ui.status).to_contain_text("cost 8")


def test_boards_pasted_on_any_page_are_chosen_from(page, ui):
    page.goto("/lessons")
    transfer = page.evaluate_handle(TRANSFER, [{}, "152483760\n123456708\n867254301\n"])
    transfer.evaluate(
        "clipboardData => dispatchEvent(new ClipboardEvent('paste', {clipboardData}))"
    )
    expect(page.get_by_role("dialog")).to_contain_text("The file holds 3", timeout=WORKER)
    page.get_by_label("Number").fill("2")
    search_it(ui)
    ui.expect_address("start=123456708")


def test_text_in_the_edit_box_can_be_opened_as_a_file(page, ui):
    page.goto("/graph")
    page.get_by_text("Edit", exact=True).click()
    page.locator("#option-text").fill("digraph { a -> b [label=4] }")
    ui.press("Open as a file…")
    expect(page.get_by_role("dialog")).to_contain_text("Graphviz DOT: 2 nodes", timeout=WORKER)
    page.get_by_label("Pasted text").fill(shipped("mermaid.mmd"))
    expect(page.get_by_role("dialog")).to_contain_text("Mermaid flowchart: 3 nodes")


def test_a_graph_is_saved_as_a_file(page):
    page.goto("/graph")
    page.get_by_text("Edit", exact=True).click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="DOT").click()
    assert "Rimnicu Vilcea" in saved.value.path().read_text()


def test_a_goal_is_picked_on_a_street_map(page, ui):
    street = "".join(f"n{i} -- n{i + 1}\npos(n{i}) = {i} 0\n" for i in range(120))
    text = street + "pos(n120) = 120 0\nstart = n0\ngoal = n1"
    page.goto("/graph?" + urlencode({"text": text}))
    ui.press("Pick goal")
    ui.picture.get_by_role("img", name="The graph").click()
    ui.expect_address("goal=n60")
