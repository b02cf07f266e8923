"""What a visitor waits for on a published site, beside bare Pyodide and a local server."""

import shutil
from collections.abc import Iterator
from statistics import mean, median

from playwright.sync_api import Browser, sync_playwright

from bench.pictures import LARGE, Search
from bench.table import Goal, Row, size, time_ratio
from bench.visits import ROUNDS, VIEWPORT, clicks
from tools import kit
from tools.browser import system_chromium
from tools.own_server import own_server
from tools.own_site import FileHost, own_site

STARTS = 5
_BARE = {
    "index.html": """<head><script>
      new Worker("worker.js", { type: "module" }).onmessage = () => document.body.append("Ready");
    </script></head><body></body>""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("1 + 1"));""",
}
# A page that believes that it is hidden does not prefetch.
_SEEM_HIDDEN = 'Object.defineProperty(document, "hidden", { value: true })'
# This is timed in the page, because Playwright looks for a text less often the longer it waits.
_NOTE_WHEN_SHOWN = """window.shown = new Promise(function look(resolve) {
  if (document.body?.textContent.includes("%s")) resolve(performance.now());
  else setTimeout(look, 10, resolve);
})"""


def _visit(browser: Browser, address: str, text: str) -> tuple[float, float]:
    """The times at which a first visit began, and showed the text."""
    with browser.new_page(viewport=VIEWPORT, locale="en") as page:
        page.add_init_script(_NOTE_WHEN_SHOWN % text)
        page.goto(address)
        page.get_by_text(text).wait_for(timeout=120_000)
        began, shown = page.evaluate("Promise.all([performance.timeOrigin, shown])")
        return began / 1000, (began + shown) / 1000


def _seconds_until(browser: Browser, address: str, text: str) -> float:
    began, shown = _visit(browser, address, text)
    return shown - began


def _download(browser: Browser, host: FileHost) -> Row:
    _, ready = _visit(browser, f"{host.address}#/graph", "Step 0 of")
    sent = sum(path.stat().st_size for asked_at, path in host.sent if asked_at <= ready)
    work = "Site: download before the explorer is ready"
    return Row(work, size(sent), measured=sent / 1e6, unit=" MB", goal=Goal("at most", 13))


def _start(browser: Browser, host: FileHost) -> Row:
    shutil.copytree(kit.LIBRARIES / "node_modules" / "pyodide", bare := host.folder / "bare")
    for name, text in _BARE.items():
        (bare / name).write_text(text)
    visits = (f"{host.address}#/graph", "Step 0 of"), (f"{host.origin}/bare/", "Ready")
    times = [[_seconds_until(browser, *visit) for visit in visits] for _ in range(STARTS)]
    ours, theirs = map(median, zip(*times, strict=True))
    return time_ratio("Site: first visit, until ready", ours, "bare Pyodide", theirs, 1.7)


def _step(browser: Browser, roots: list[str], search: Search, first: int, prefetch: bool) -> Row:
    times: dict[str, list[float]] = {root: [] for root in roots}
    for root in roots * ROUNDS:
        with browser.new_page(viewport=VIEWPORT, locale="en") as page:
            if not prefetch:
                page.add_init_script(_SEEM_HIDDEN)
            times[root] += clicks(page, root + search.url(step=first), first)
    ours, theirs = map(mean, times.values())
    work = f"Site: click to paint{'' if prefetch else ' with no prefetching'}, {search.title}"
    return time_ratio(work, ours, "a local server", theirs, 2)


def published_site() -> Iterator[Row]:
    romania = Search("Romania", "graph", {"algorithm": "ucs"})
    with own_site() as host, own_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        yield _download(browser, host)
        yield _start(browser, host)
        roots = [f"{host.address}#", server.address]
        for search, first in [(romania, 1), *((each, 100_000) for each in LARGE)]:
            for prefetch in (True, False):
                yield _step(browser, roots, search, first, prefetch)
