import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.both

WORKER = 30_000


def test_clicking_a_solution_lights_it_until_the_next_step(page, ui):
    page.goto("/graph?example=junctions&algorithm=bfs&solutions=all&step=2")
    expect(ui.frontier).to_contain_text("A B C")
    ui.press("Last")
    solutions = page.get_by_role("list", name="Solutions").get_by_role("button")
    expect(solutions).to_have_count(21)
    solutions.last.click()
    expect(ui.picture.locator(".link.path")).to_have_count(9)
    ui.press("Back")
    expect(solutions.and_(page.get_by_role("button", pressed=True))).to_have_count(0)


def test_a_row_of_the_state_table_leads_back_to_the_start(page, ui):
    page.goto("/puzzle?algorithm=bfs&step=3")
    ui.press("State table")
    table = page.get_by_role("group", name="State table")
    table.get_by_text("150482763").click()
    expect(table).to_contain_text("3 → 1 → 0")


def test_the_map_leads_to_a_search_from_a_farthest_board(page, ui):
    page.goto("/puzzle/map?start=123456780&depth=0")
    page.get_by_role("button", name="Depth 31: 2").click(timeout=WORKER)
    page.get_by_role("link", name="Search from 867 254 3_1").click()
    expect(ui.box("Start")).to_have_value("867254301")


def test_a_visitor_solves_the_puzzle_with_a_hint(page, ui):
    page.goto("/puzzle/play?start=123045&width=3")
    ui.press("Slide 3")
    expect(ui.status).to_contain_text("Tile 3 is not beside the blank")
    for moves, tile in enumerate("11", 1):
        ui.press(f"Slide {tile}")
        expect(page.get_by_role("list", name="Your moves").locator("li")).to_have_count(moves)
    ui.press("Hint")
    expect(ui.status).to_contain_text("slide 4 left", timeout=WORKER)
    ui.press("Slide 4")
    expect(page.get_by_text("3 moves")).to_be_visible()
    ui.press("Slide 5")
    expect(ui.status).to_contain_text("Solved in 4 moves. The fewest possible is 2.")
    ui.enter("Start", "123405")
    expect(page.get_by_text("0 moves")).to_be_visible()
