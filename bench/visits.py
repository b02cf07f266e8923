"""What a visitor waits for, from a real server on loopback."""

from collections.abc import Iterator
from statistics import mean, median
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from bench.answers import WrongAnswer
from bench.pictures import LARGE, Search
from bench.table import Goal, Row, duration
from tools.browser import system_chromium
from tools.own_server import Server, own_server

STARTS = 3
VIEWPORT: ViewportSize = {"width": 1366, "height": 768}
ROUNDS, CLICKS = 3, 10
"""A round is this many clicks on Next, and then as many on Back."""
LATENCY_MS, PAUSE_MS = 150, 300
"""The pause is between seeing a step and the next click."""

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
FASTEST_FRAME_MS = """() => Math.min(...performance.getEntriesByType("resource")
  .filter((request) => request.name.includes("/frame") && request.responseStatus === 200)
  .map((request) => request.duration))"""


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


def clicks(page: Page, address: str, first: int) -> list[float]:
    """The seconds from each click to its paint, in one round from the step `first`."""
    page.goto(address)
    page.locator("#moment:not([data-pending])").wait_for(timeout=120_000)
    times, step = [], first
    for name, by in [("Next", 1)] * CLICKS + [("Back", -1)] * CLICKS:
        button = page.get_by_role("button", name=name, exact=True).element_handle()
        page.wait_for_timeout(PAUSE_MS)
        step += by
        times.append(button.evaluate(CLICK_TO_PAINT, f"Step {step} of"))
    return times


def _delayed_clicks(browser: Browser, address: str, first: int, latency_ms: int) -> list[float]:
    """One round, in a new browser profile. Chromium delays the answer to every request."""
    with browser.new_page(viewport=VIEWPORT, locale="en") as page:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", {**unlimited, "latency": latency_ms})
        times = clicks(page, address, first)
        if page.evaluate(FASTEST_FRAME_MS) < latency_ms:
            raise WrongAnswer(f"A frame came in less than the added latency of {latency_ms} ms.")
        return times


def _summary(times: list[float]) -> str:
    return f"mean {duration(mean(times))}, worst {duration(max(times))}"


def click_to_paint() -> Iterator[Row]:
    """The ratio is of means, because a median would hide the clicks that had to wait."""
    searches = [(Search("the 12×7 grid", "grid", {}), 1), *((each, 100_000) for each in LARGE)]
    with own_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        for search, first in searches:
            times: dict[int, list[float]] = {LATENCY_MS: [], 0: []}
            for latency_ms in [*times] * ROUNDS:  # The slow network goes first, on cold caches.
                address = _address(server) + search.url(step=first)
                times[latency_ms] += _delayed_clicks(browser, address, first, latency_ms)
            far, near = times.values()
            work = f"Click to paint with {LATENCY_MS} ms of latency, {search.title}"
            figures = _summary(far), "no added latency", _summary(near), mean(far) / mean(near)
            yield Row(work, *figures, "× the time", Goal("at most", 1.2))
