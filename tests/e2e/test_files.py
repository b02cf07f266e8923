from urllib.parse import urlencode

from playwright.sync_api import expect

WORKER = 30_000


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
    dialog.get_by_label("From").fill("大阪")
    dialog.get_by_label("To", exact=True).fill("東京")
    ui.press("Search it")
    expect(ui.status).to_contain_text("大阪", timeout=WORKER)
    ui.press("Last")
    expect(ui.status).to_contain_text("cost 510")


def test_a_dropped_file_is_read(page, ui):
    page.goto("/")
    transfer = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["S..\\n.#.\\n..G"], "room.txt"));
            return transfer;
        }"""
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    expect(page.get_by_role("dialog")).to_contain_text("3 × 3 cells", timeout=WORKER)
    ui.press("Search it")
    ui.expect_step(0)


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
