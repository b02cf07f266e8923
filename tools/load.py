"""Puts a lecture hall's load on a server of its own, on loopback, and says how it held."""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle, pairwise
from pathlib import Path
from statistics import median

import click
import psutil

from searchscope.services import DEFAULTS, MEGABYTE
from tools.own_server import Server, expect, own_server

TARGET = Path(__file__).parent.parent / "docs" / "hosting.md"
FIGURES = re.compile(r"(?<=<!-- load -->\n).*(?=<!-- /load -->)", re.DOTALL)

VIEWERS, SPEED = 100, 5
LATEST = 0.25
"""A frame is on time if it comes within this many seconds of the viewer's last one."""
RUNS = (
    "graph?example=junctions&algorithm=bfs&solutions=all",
    "graph?algorithm=iddfs&repeats=none&goal=Neamt",
    "grid?example=swamp&algorithm=ucs",
    "grid?example=maze&algorithm=bfs",
    "grid?example=random&size=512&algorithm=ucs",
    "puzzle?start=867254301",
    "puzzle?start=867254301&algorithm=bfs",
    "river?couples=100&boat=4",
    "sudoku?strategy=fewest",
    "knight?size=5&strategy=plain",
)
PAGES = ("/", "/graph", "/puzzle?step=3", "/river", "/grid")
HEAVY = "/puzzle/frame?start=0,12,9,13,15,11,10,14,3,7,2,5,4,8,6,1&algorithm=bfs&max_steps={}"
"""It runs to the usual limit on steps, and sends a million states back to the server."""

Row = tuple[str, str]


def frames_on_time(arrivals: Sequence[float]) -> int:
    """
    >>> frames_on_time([0.0, 0.2, 0.41, 0.9, 1.1])
    3
    """
    return sum(after - before <= LATEST for before, after in pairwise(arrivals))


def _watch(server: Server, viewer: int, seconds: int) -> int:
    """Play a run, again if it ends, and count the frames on time."""
    time.sleep(2 * viewer / VIEWERS)  # A hall does not press Play in the same instant.
    path = "/" + RUNS[viewer % len(RUNS)].replace("?", f"/stream?speed={SPEED}&")
    on_time, end = 0, time.monotonic() + seconds
    while time.monotonic() < end:
        arrivals, tail = [], b""
        with server.open(path) as response:
            expect(200, response, path)
            while (chunk := response.read1(MEGABYTE)) and time.monotonic() < end:
                arrivals += [time.monotonic()] * (tail + chunk).count(b"\n\n")
                tail = chunk[-1:]
        on_time += bool(arrivals) + frames_on_time(arrivals)
    return min(on_time, seconds * SPEED)


@contextmanager
def hall(server: Server, seconds: int, label: str, rows: list[Row]) -> Iterator[threading.Event]:
    """Viewers play in the background, and the event is set when they have done."""
    over = threading.Event()
    with ThreadPoolExecutor(VIEWERS) as pool:
        viewers = [pool.submit(_watch, server, viewer, seconds) for viewer in range(VIEWERS)]
        viewers[-1].add_done_callback(lambda _: over.set())
        yield over
    share = sum(viewer.result() for viewer in viewers) / (VIEWERS * SPEED * seconds)
    rows.append((f"Frames on time, {label}", f"{share:.1%}"))


def _times(seconds: Sequence[float]) -> str:
    return f"median {median(seconds) * 1000:,.0f} ms, worst {max(seconds) * 1000:,.0f} ms"


def _heavy(number: int) -> str:
    return HEAVY.format(500_000 - number)


def _warm_up(server: Server) -> None:
    """The runs are searched, as by a teacher, but none of their frames is drawn."""
    for path in (*(f"/api/{run}" for run in RUNS), *PAGES):
        server.get(path)


def playing(seconds: int) -> list[Row]:
    rows: list[Row] = []
    with own_server() as server:
        _warm_up(server)
        with hall(server, seconds, f"{VIEWERS} viewers", rows):
            pass
    return rows


def _search_on(server: Server, over: threading.Event, first: int) -> int:
    """Poll a heavy search as its page does, begin another when it ends, and say how many did."""
    done = 0
    while not over.wait(0.3):
        with server.open(path := _heavy(first + 2 * done)) as response:
            expect(200, response, path)
            done += b"data-pending" not in response.read()
    return done


def playing_beside_searches(seconds: int) -> list[Row]:
    rows: list[Row] = []
    with own_server() as server, ThreadPoolExecutor(2) as pool:
        _warm_up(server)
        opened, pages = [], cycle(PAGES)
        with hall(server, seconds, "beside two heavy searches", rows) as over:
            searchers = [pool.submit(_search_on, server, over, first) for first in range(2)]
            while not over.wait(0.3):
                opened.append(server.get(next(pages)))
        searches = sum(each.result() for each in searchers)
    return [
        *rows,
        ("Opening a page meanwhile", _times(opened)),
        ("Heavy searches ended", str(searches)),
    ]


def past_the_caps() -> list[Row]:
    with own_server() as server, ExitStack() as streams:
        config: dict[str, int] = {n: v for n, v in DEFAULTS.items() if isinstance(v, int)}
        path = "/river/stream?couples=50&boat=4"
        for _ in range(config["MOST_STREAMS"]):
            expect(200, streams.enter_context(server.open(path)), path)
        no_stream = [server.get(path, 503) for _ in range(20)]
        most = config["MOST_SEARCHES"]
        for number in range(most):
            server.get(_heavy(number))
        no_search = [server.get(_heavy(most + number), 503) for number in range(10)]
    return [
        ('"Busy" past the cap on streams', _times(no_stream)),
        ('"Busy" past the cap on searches', _times(no_search)),
    ]


def _churn(server: Server, over: threading.Event, first: int) -> int:
    """Ask for ever-new problems and runs, and say how many."""
    done = 0
    while not over.is_set():
        seed = first + 2 * done
        run = (
            f"grid?example=random&size=256&algorithm=bfs&seed={seed}",
            f"puzzle?start=867254301&algorithm=bfs&max_steps={100_000 + seed}",
        )[done % 2]
        server.get(f"/api/{run}")
        server.get(f"/{run}&step=end")
        done += 1
    return done


def soaking(seconds: int) -> list[Row]:
    rows: list[Row] = []
    with own_server() as server, ThreadPoolExecutor(2) as pool:
        _warm_up(server)
        with hall(server, seconds, "while new runs churn the caches", rows) as over:
            churners = [pool.submit(_churn, server, over, first) for first in range(2)]
            memory = [server.megabytes()]
            while len(memory) <= 10:
                time.sleep(seconds / 10)
                memory.append(server.megabytes())
        rows.append((f"New runs in {seconds} s", f"{sum(each.result() for each in churners):,}"))
    for whose, sizes in zip(("Server's", "Workers'"), zip(*memory, strict=True), strict=True):
        rows.append((f"{whose} memory in MB, every {seconds / 10:g} s", ", ".join(map(str, sizes))))
    return rows


@click.command(help=__doc__)
@click.option("--seconds", type=click.IntRange(1, 60), default=20, help="Of each playback.")
@click.option("--soak", type=click.IntRange(10, 1800), help="Also watch memory for this long.")
@click.option("--write", is_flag=True, help="Put the figures in docs/hosting.md.")
def main(seconds: int, soak: int | None, write: bool) -> None:
    rows = [*playing(seconds), *playing_beside_searches(seconds), *past_the_caps()]
    rows += soaking(soak) if soak else []
    memory = psutil.virtual_memory().total / (1 << 30)
    table = f"| On {psutil.cpu_count()} cores with {memory:.0f} GB | Measured |\n|---|---|\n"
    table += "".join(f"| {what} | {figure} |\n" for what, figure in rows)
    click.echo(table, nl=False)
    if write:
        TARGET.write_text(FIGURES.sub(table, TARGET.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
