"""What a visitor waits for, from a real server on loopback."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Page, sync_playwright

from bench.pictures import LARGE, Search
from bench.table import Row, duration
from tools.browser import system_chromium
from tools.own_server import Server, own_server

STARTS, CLICKS = 3, 20

# A timer set in an animation frame fires once that frame has been painted.
CLICK_TO_PAINT = """(button, wanted) => new Promise((resolve, reject) => {
  const began = performance.now();
  const look = () => document.body.textContent.includes(wanted)
    ? setTimeout(() => resolve((performance.now() - began) / 1000))
    : requestAnimationFrame(look);
  setTimeout(() => reject(new Error(`Never saw ${wanted}`)), 30000);
  button.click();
  requestAnimationFrame(look);
})"""


def _address(server: Server) -> str:
    return f"http://127.0.0.1:{server.port}"


def _seconds_to_first_page() -> float:
    began = perf_counter()
    with own_server() as server, build_opener(ProxyHandler({})).open(_address(server)) as page:
        page.read()
        return perf_counter() - began


def start_up() -> Iterator[Row]:
    seconds = median(_seconds_to_first_page() for _ in range(STARTS))
    yield Row("From start-up to the home page", duration(seconds))


def _clicks(page: Page, address: str, search: Search, first: int) -> list[float]:
    page.goto(address + search.url(step=first))
    button = page.get_by_role("button", name="Next", exact=True)
    steps = range(first + 1, first + CLICKS + 1)
    return [button.evaluate(CLICK_TO_PAINT, f"Step {step} of") for step in steps]


def click_to_paint() -> Iterator[Row]:
    searches = [(Search("the 12×7 grid", "grid", {}), 1), *((each, 100_000) for each in LARGE)]
    with own_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en")
        for search, first in searches:
            times = _clicks(page, _address(server), search, first)
            ours = f"median {duration(median(times))}, worst {duration(max(times))}"
            yield Row(f"Click to paint in Chromium, {search.title}", ours)
