"""A student's browser, as a server sees it: its connections, its cache, and its requests."""

import asyncio
import html
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from types import TracebackType
from typing import Self
from urllib.parse import urljoin

import aiohttp
from yarl import URL

CONNECTIONS = 6
SPEED = 5
NEIGHBOURS, MOST_KEPT = (1, -1, 2), 12
"""As in static/player.js and static/prefetch.js."""
LATEST = 0.25
"""A frame is on time if it comes within this many seconds of the viewer's last one."""

_PARTS = re.compile(r'<(?:link|script|image)\b[^>]*?\s(?:href|src)="(/[^"]*)"|url\(([\w/.]+)\)')
_POSITION = re.compile(r'data-at="(\d+)"[^>]*?data-last="(\d+)"')
_IN_PLACE = {"HX-Request": "true"}


def frames_on_time(arrivals: list[float]) -> int:
    """
    >>> frames_on_time([0.0, 0.2, 0.41, 0.9, 1.1])
    4
    """
    return bool(arrivals) + sum(after - before <= LATEST for before, after in pairwise(arrivals))


def frame_address(page: str, step: int) -> str:
    """
    >>> frame_address("/graph?step=end&algorithm=bfs", 2)
    '/graph/frame?step=2&algorithm=bfs'
    """
    url = URL(page)
    return str((url / "frame").with_query(url.query).update_query(step=step))


@dataclass
class Tally:
    """What a hall of students met. Times are in seconds."""

    pages: list[float] = field(default_factory=list)
    clicks: list[float] = field(default_factory=list)
    prefetches: list[float] = field(default_factory=list)
    first_frames: list[float] = field(default_factory=list)
    frames_due: int = 0
    frames_on_time: int = 0
    without_a_stream: int = 0
    refused: list[str] = field(default_factory=list)


class Browser:
    def __init__(self, address: str, tally: Tally) -> None:
        self._address, self._tally = URL(address), tally
        self._cached: set[str] = set()
        self._tags: dict[str, str] = {}
        self._spare: list[asyncio.StreamWriter] = []
        self._frames: dict[str, asyncio.Task[str]] = {}
        self._downloads: list[asyncio.Task[str]] = []
        self.step = self.last_step = 0

    async def __aenter__(self) -> Self:
        connector = aiohttp.TCPConnector(limit=CONNECTIONS, keepalive_timeout=300)
        timeout = aiohttp.ClientTimeout(total=None, sock_read=60)
        self._session = aiohttp.ClientSession(connector=connector, timeout=timeout)
        return self

    async def __aexit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await asyncio.gather(*self._downloads)
        for line in self._spare:
            line.close()
        await self._session.close()

    async def hold_spare_connections(self, count: int) -> None:
        """A browser opens connections that it may never use, and leaves them open."""
        for _ in range(count):
            _, line = await asyncio.open_connection(self._address.host, self._address.port)
            self._spare.append(line)

    async def _ask(self, path: str, headers: dict[str, str]) -> aiohttp.ClientResponse:
        """A browser asks again if the server has just closed an idle connection that it chose."""
        url = self._address.join(URL(path))
        for _ in range(CONNECTIONS):
            with suppress(aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
                return await self._session.get(url, headers=headers)
        return await self._session.get(url, headers=headers)

    async def _get(self, path: str, headers: dict[str, str] | None = None) -> str:
        revalidate = {"If-None-Match": self._tags[path]} if path in self._tags else {}
        async with await self._ask(path, headers or revalidate) as response:
            body = await response.read()
        if response.status >= 500 or response.status == 404:
            self._tally.refused.append(f"{response.status} {path}")
        if re.search("max-age=[1-9]", response.headers.get("Cache-Control", "")):
            self._cached.add(path)
        elif "ETag" in response.headers:
            self._tags[path] = response.headers["ETag"]
        return body.decode() if response.content_type in ("text/html", "text/css") else ""

    async def _load(self, path: str) -> str:
        """Fetch a document, then whatever it needs that is not in the cache."""
        text = await self._get(path)
        needed = {urljoin(path, html.unescape(a or b)) for a, b in _PARTS.findall(text)}
        await asyncio.gather(*map(self._load, needed - self._cached))
        return text

    async def _prefetch(self, path: str) -> str:
        began = time.monotonic()
        text = await self._get(path, _IN_PLACE)
        self._tally.prefetches.append(time.monotonic() - began)
        return text

    def _show(self, page: str, text: str) -> None:
        """Fetch the frames around the one in `text`, if it has one and its search has ended."""
        if position := _POSITION.search(text):
            self.step, self.last_step = int(position[1]), int(position[2])
        if not position or "data-pending" in text:
            return
        for step in (self.step + by for by in NEIGHBOURS if 0 <= self.step + by <= self.last_step):
            if (path := frame_address(page, step)) not in self._frames:
                self._frames[path] = asyncio.create_task(self._prefetch(path))
                self._downloads.append(self._frames[path])
            self._frames[path] = self._frames.pop(path)
        self._frames = dict([*self._frames.items()][-MOST_KEPT:])

    async def open(self, path: str) -> tuple[str, str]:
        """Open a page. Gives its address and text, or those of the page that it frames."""
        began = time.monotonic()
        text = await self._load(path)
        if framed := re.search(r'<iframe[^>]*\ssrc="([^"]*)"', text):
            path = html.unescape(framed[1])
            text = await self._load(path)
        self._tally.pages.append(time.monotonic() - began)
        self._frames = {}
        self._show(path, text)
        return path, text

    async def click(self, path: str) -> str:
        began = time.monotonic()
        text = await (self._frames.get(path) or self._get(path, _IN_PLACE))
        self._tally.clicks.append(time.monotonic() - began)
        return text

    async def go_to(self, page: str, step: int) -> None:
        self._show(page, await self.click(frame_address(page, step)))

    async def play(self, run: str, seconds: float) -> None:
        """Play a run, and again a second after it ends. With no stream, fetch its frames."""
        tally, began, streamed = self._tally, time.monotonic(), True
        end, pressed = began + seconds, began
        while pressed < end:
            arrivals = await self._stream(run, end) if streamed else None
            if arrivals is None:
                streamed, arrivals = False, await self._fetch_frames(run, end)
            if pressed == began:
                tally.first_frames.append(min(arrivals, default=end) - began)
            played = min(time.monotonic(), end) - pressed
            tally.frames_due += max(len(arrivals), round(played * SPEED))
            tally.frames_on_time += frames_on_time(arrivals)
            await asyncio.sleep(1)
            pressed = time.monotonic()
        tally.without_a_stream += not streamed

    async def _stream(self, run: str, end: float) -> list[float] | None:
        arrivals, tail, shown = [], b"", b""
        path = run.replace("?", f"/stream?speed={SPEED}&")
        async with await self._ask(path, _IN_PLACE) as response:
            if response.status == 503:
                return None
            response.raise_for_status()
            async for chunk in response.content.iter_any():
                if time.monotonic() > end:
                    break
                arrivals += [time.monotonic()] * (tail + chunk).count(b"\n\n")
                tail, shown = chunk[-1:], chunk if b"data-at=" in chunk else shown
        self._show(run, shown.decode(errors="ignore"))
        return arrivals

    async def _fetch_frames(self, run: str, end: float) -> list[float]:
        arrivals: list[float] = []
        due, frame = time.monotonic(), ""
        while due < end:
            frame = await self._get(frame_address(run, len(arrivals)), _IN_PLACE)
            arrivals.append(time.monotonic())
            if f'data-last="{len(arrivals) - 1}"' in frame:
                break
            due = max(due + 1 / SPEED, time.monotonic())
            await asyncio.sleep(due - time.monotonic())
        self._show(run, frame)
        return arrivals
