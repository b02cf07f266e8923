"""One walk through the explorer in each browser engine that the Playwright tests leave out."""

import shutil

import pytest

from tests import webdrivers
from tests.servers import poll
from tools.own_site import own_site

ENTER, RIGHT_ARROW = "\ue007", "\ue014"


def needing(driver, *programs):
    missing = pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")
    return pytest.param(driver, marks=missing)


pytestmark = pytest.mark.parametrize(
    "driver",
    [
        needing(webdrivers.firefox, "firefox-esr"),
        needing(webdrivers.webkit, "WebKitWebDriver", "xvfb-run"),
    ],
)


def test_stepping_playing_going_back_and_changing_the_run(start, tmp_path, driver):
    site = f"http://127.0.0.1:{start().port}"
    with driver(tmp_path) as browser:
        browser.visit(f"{site}/graph?speed=30")
        browser.click("#next")
        assert browser.shows("Step 1 of 6")
        browser.type("#next", RIGHT_ARROW)
        assert browser.shows("Step 2 of 6")
        browser.back()
        assert browser.shows("Step 1 of 6")
        browser.click("#play")
        assert browser.shows("proven cheapest")
        assert poll(lambda: browser.evaluate("location.search") == "?speed=30&step=6")
        drawn = "[...document.querySelectorAll('#picture .mark')].map((m) => m.getBBox().width)"
        assert min(browser.evaluate(drawn)) > 0
        assert browser.evaluate("getComputedStyle(play).backgroundColor") == "rgb(0, 106, 168)"

        browser.visit(f"{site}/river")
        browser.type("#option-boat", "3" + ENTER)
        assert poll(lambda: "boat=" in browser.evaluate("location.search"))
        assert browser.shows("Step 0 of")

        browser.visit(f"{site}/puzzle/play")
        for tile in (6, 8, 5):
            browser.type(f"[aria-label='Slide {tile}']", ENTER)
        assert browser.shows("3 moves")


def test_a_game_tree_and_a_game_against_the_search(start, tmp_path, driver):
    site = f"http://127.0.0.1:{start().port}"
    with driver(tmp_path) as browser:
        browser.visit(f"{site}/game?step=8")
        browser.click("#next")
        assert browser.shows("are pruned")
        browser.click("#last")
        assert browser.shows("Step 15 of 15")
        browser.click("[data-leaf=H] text")
        browser.type("#leaf-value", "5" + ENTER)
        assert browser.shows("A best move for MAX is C")

        browser.visit(f"{site}/tictactoe/play?played=1")
        assert browser.shows("The search played O5")


def test_a_constraint_problem_and_a_landscape(start, tmp_path, driver):
    site = f"http://127.0.0.1:{start().port}"
    with driver(tmp_path) as browser:
        browser.visit(f"{site}/csp?inference=forward")
        browser.click("#next")
        assert browser.shows("Forward checking removes red")
        browser.visit(f"{site}/landscape?text=1+3+5+4&start=1")
        browser.click("#height-4")
        assert browser.shows("The start has height 4")


def test_a_published_site(tmp_path, driver):
    with own_site() as host, driver(tmp_path) as browser:
        browser.visit(host.address)
        assert browser.shows("Watch a search think")
        browser.click("main a[href='#/graph']")
        assert browser.shows("Step 0 of 6")
        browser.click("#next")
        assert browser.shows("Step 1 of 6")
        browser.click("a[href='#/lessons']")
        assert browser.shows("Queue against stack")
        browser.back()
        assert browser.shows("Step 1 of 6")
        browser.type("#next", RIGHT_ARROW)
        assert browser.shows("Step 2 of 6")

        browser.visit(f"{host.address}#/puzzle?start=867254301&step=end")  # This needs a helper.
        assert browser.shows("proven cheapest")
        browser.visit(f"{host.address}#/graph?text=S->G+7%0Astart=S%0Agoal=G")  # And this Graphviz.
        assert browser.shows("Step 0 of 2")
        browser.visit(f"{host.address}#/lessons/queue-and-stack")
        live = "document.querySelector('iframe')?.contentDocument.body?.innerText ?? ''"
        assert poll(lambda: "Step 2 of 9" in browser.evaluate(live))


def test_a_students_code(start, tmp_path, driver):
    with driver(tmp_path) as browser:
        browser.visit(f"http://127.0.0.1:{start().port}/graph/code?starter=astar_2")
        assert browser.shows("heappush")
        browser.click("#code-test")
        assert browser.shows("Wrong on this graph of 3 nodes")
        browser.click("#back")
        assert browser.shows("Step 2 of 3")
