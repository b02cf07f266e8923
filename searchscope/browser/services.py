"""A published site's host: slow work goes to a helper, and a request waits without blocking."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, cast

import outside
from pyodide.ffi import JsException

from searchscope.assets import STATIC
from searchscope.browser.helpers import Errand
from searchscope.browser.jobs import HelperJobs
from searchscope.browser.store import BrowserStore
from searchscope.browser.waiting import NotYet, awaited
from searchscope.explorer.host import Result
from searchscope.scenes.layout import MAX_FOR_NEATO, Edges, lay_out
from searchscope.scenes.raster import data_url
from searchscope.web.services import Services
from solver import InputError
from solver.formats.graph import Point
from solver.text.messages import msg

RETRY_SECONDS = 0.1


def _rasterise(svg: str, zoom: int) -> bytes:
    """The page draws the picture. An SVG that is used as an image must hold its own font."""
    font = data_url((STATIC / "vendor/inter.woff2").read_bytes(), "font/woff2")
    face = f"@font-face {{ font-family: Inter; font-weight: 100 900; src: url({font}) }}"
    with_font = f"{svg.rpartition('</svg>')[0]}<style>{face}</style></svg>"
    try:
        return cast(bytes, awaited("png", lambda: outside.drawPng(with_font, zoom)).to_bytes())
    except JsException:
        why = msg("This browser could not draw the PNG. Export SVG instead.")
        raise InputError("format", why) from None


class BrowserServices(Services):
    def __init__(self, config: Mapping[str, Any]) -> None:
        published = frozenset(config["SITE"].uploads)
        store = BrowserStore(Path(config["DATA_DIR"]), config["STORE_MEGABYTES"], published)
        super().__init__(config, store, partial(HelperJobs, patience=config["PATIENCE_SECONDS"]))
        self.rasterise = _rasterise

    def retry(self, attempt: Callable[[float], Result | None]) -> Result:
        if (result := attempt(0)) is None:
            raise NotYet(asyncio.sleep(RETRY_SECONDS))
        return result

    def run_quick_task(self, work: Callable[..., Result], *args: Any, seconds: float) -> Result:
        errand = Errand(partial(work, *args))
        return cast(Result, awaited(errand.pickled, lambda: errand.run(seconds)))

    def run_layout(self, nodes: int, edges: Edges, layered: bool) -> list[Point] | None:
        if nodes + len(edges) <= MAX_FOR_NEATO:  # This takes less time than starting a helper.
            return lay_out(nodes, edges, layered)
        return super().run_layout(nodes, edges, layered)
