import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGES = [
    "/",
    "/nowhere",
    "/graph?step=3",
    "/graph?example=overestimate&step=end&panel=heuristic",
    "/graph?example=junctions&algorithm=bfs&solutions=all&step=end",
    "/graph?algorithm=idastar&part=30&panel=tree&lang=ja",
    "/graph?move=2&present=on",
    "/graph?text=S+->",
    "/graph/compare?vs_algorithm=bfs&step=2",
    "/graph/table",
    "/graph/edit",
    "/grid?step=12",
    "/puzzle?algorithm=bfs&panel=states&stage=states",
    "/puzzle/map?start=123450&width=3",
    "/puzzle/play",
    "/river?step=3",
    "/river/symmetry",
    "/river/play",
    "/sudoku?step=9",
    "/knight?step=9",
    "/game?step=9",
    "/connect4?algorithm=mcts&step=43",
    "/csp?inference=mac&step=2&panel=queue",
    "/csp?example=queens&step=9&panel=tree",
    "/queens?trials=50&step=3",
    "/landscape?algorithm=annealing&step=9&panel=moves",
    "/puzzle/predict",
    "/river/check?answer=3,3,L",
    "/graph/code",
    "/graph/worksheet",
    "/csp/check?inference=mac&table=WA=R,NT:GB,SA:GB/Q=R",
    "/csp/worksheet?key=on",
    "/csp/predict?inference=forward&answers=r3",
    "/csp/work?example=late-failure&steps_each=9",
    "/graph/export",
    "/lessons",
    "/help",
    "/help/glossary?lang=ja",
    "/graph?step=5&stage=tree&skipped=on",
    "/graph/compare?vs_algorithm=bfs&step=2&present=on",
]
OPENED = {"Rules": "/graph", "Teach": "/river", "Open…": "/"}


@pytest.mark.parametrize(
    ("address", "opened"), [(a, None) for a in PAGES] + [(a, name) for name, a in OPENED.items()]
)
def test_axe_finds_nothing_in_either_theme(page, console_errors, address, opened):
    page.goto(address)
    expect(page.locator("[data-pending]")).to_have_count(0, timeout=30_000)
    if opened:
        page.get_by_text(opened, exact=True).first.click()
    # Two of the pages answer 400 and 404 on purpose.
    console_errors[:] = [line for line in console_errors if "status of 40" not in line]
    expect_no_violations(page)


def test_axe_finds_nothing_in_the_replay_of_a_students_code(page, ui):
    page.goto("/graph/code?starter=astar_3")
    ui.press("Run on Romania")
    ui.expect_step(2, timeout=90_000)
    expect_no_violations(page)


def expect_no_violations(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        assert [(scheme, v["id"], v["nodes"][0]["html"][:200]) for v in found] == []
