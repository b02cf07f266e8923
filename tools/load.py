"""Puts a lecture hall's load on a server of its own, on loopback, and says how it held."""

import asyncio
import re
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import quote_plus

import click
import psutil

from searchscope.web.server.connections import connection_limit
from solver.formats.graph import Edge, Graph
from solver.formats.node_link import to_document
from solver.formats.store import Store
from tools.own_server import Server, expect, own_server
from tools.student import Browser, Tally

TARGET = Path(__file__).parent.parent / "docs" / "host" / "load.md"
FIGURES = re.compile(r"(?<=<!-- load -->\n).*(?=<!-- /load -->)", re.DOTALL)

CLASS, HALL, VIEWERS = 30, 300, 100
ARRIVAL_SECONDS = 15
LESSON, STOPS = "heuristics", 4
"""Its stops show two searches of a graph, and comparisons on a grid and on the hardest board."""
RUNS = (
    "/graph?example=junctions&algorithm=bfs&solutions=all",
    "/graph?algorithm=iddfs&repeats=none&goal=Neamt",
    "/grid?example=swamp&algorithm=ucs",
    "/grid?example=maze&algorithm=bfs",
    "/grid?example=random&size=512&algorithm=ucs",
    "/puzzle?start=867254301",
    "/puzzle?start=867254301&algorithm=bfs",
    "/river?couples=100&boat=4",
    "/sudoku?strategy=fewest",
    "/knight?size=5&strategy=plain",
)
TOWNS = ("Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti", "Zerind", "Timisoara", "Sibu")
"""For orders to check. One is misspelt."""
HEAVY = "/puzzle/frame?start=0,12,9,13,15,11,10,14,3,7,2,5,4,8,6,1&algorithm=bfs&max_steps={}"
"""It runs to the usual limit on steps, and sends a million states back to the server."""

Row = tuple[str, str]
Visit = Callable[[Browser, int], Awaitable[None]]


def crowd(server: Server, size: int, within: float, visit: Visit) -> Tally:
    """Each visitor arrives in turn, and keeps their browser open until the last has done."""
    tally = Tally()

    async def visitor(number: int, everyone_done: asyncio.Barrier) -> None:
        await asyncio.sleep(within * number / size)
        async with Browser(server.address, tally) as browser:
            await visit(browser, number)
            await everyone_done.wait()

    async def everyone() -> None:
        done = asyncio.Barrier(size)
        await asyncio.gather(*(visitor(number, done) for number in range(size)))

    asyncio.run(everyone())
    return tally


async def take_a_lesson(browser: Browser, student: int) -> None:
    """Open a lesson, step, play, predict and check, with a moment's thought before each."""
    chance = Random(student)

    async def think() -> None:
        await asyncio.sleep(chance.uniform(0.5, 2))

    await browser.hold_spare_connections(3)  # The lesson's own parts open three more.
    page, _ = await browser.open(f"/lessons/{LESSON}?stop={student % STOPS + 1}")
    for _ in range(3):  # Next, or First at the end of the run.
        await think()
        await browser.go_to(page, (browser.step + 1) % (browser.last_step + 1))
    await think()
    await browser.play(re.sub(r"&(step|speed)=\w+", "", page), 10)
    _, question = await browser.open("/graph/predict")
    for _ in range(2):
        await think()
        picks = chance.choice(re.findall(r'data-go="(picks=[^"]*)"', question) or [""])
        question = await browser.click(f"/graph/predict?{picks}")
    await think()
    await browser.open("/graph/check")
    await think()
    await check_an_order(browser, student)


async def check_an_order(browser: Browser, student: int) -> None:
    order = " ".join(["Arad", *Random(student).sample(TOWNS, 4)])
    await browser.open(f"/graph/check?answer={quote_plus(order)}")


def _p95(seconds: Sequence[float]) -> float:
    return quantiles(seconds, n=20)[-1]


def _times(seconds: Sequence[float]) -> str:
    return (
        f"median {median(seconds) * 1000:,.0f} ms, 95th percentile {_p95(seconds) * 1000:,.0f} ms"
    )


def _on_time(tally: Tally) -> str:
    return f"{tally.frames_on_time / tally.frames_due:.1%}"


def lesson_in_a_hall() -> list[Row]:
    with own_server() as server:
        few = crowd(server, CLASS, ARRIVAL_SECONDS, take_a_lesson)
    with own_server() as server:
        many = crowd(server, HALL, ARRIVAL_SECONDS, take_a_lesson)
    for refusal in many.refused[:10]:
        click.echo(refusal, err=True)
    return [
        (f"A page, {CLASS} students", _times(few.pages)),
        (f"A page, {HALL} students", _times(many.pages)),
        ("The ratio of those 95th percentiles", f"{_p95(many.pages) / _p95(few.pages):.1f}"),
        (f"A click, {HALL} students", _times(many.clicks)),
        (f"A frame fetched ahead, {HALL} students", _times(many.prefetches)),
        (f"Requests refused, {HALL} students", str(len(many.refused))),
        (f"Frames on time, {HALL} students", _on_time(many)),
        ("Students who played without a stream", str(many.without_a_stream)),
    ]


def _viewers(server: Server, seconds: int) -> Tally:
    def watch(browser: Browser, viewer: int) -> Awaitable[None]:
        return browser.play(RUNS[viewer % len(RUNS)], seconds)

    return crowd(server, VIEWERS, 2, watch)


def first_frames() -> list[Row]:
    with own_server() as server:
        return [(f"The first frame, {VIEWERS} viewers", _times(_viewers(server, 3).first_frames))]


def checks_at_once() -> list[Row]:
    with own_server() as server:
        tally = crowd(server, 200, 5, check_an_order)
    return [
        ("200 orders checked within 5 s", f"{_times(tally.pages)}, {len(tally.refused)} refused")
    ]


def _street_map(side: int) -> Graph:
    places = {f"{x}_{y}": (x, y) for x in range(side) for y in range(side)}
    streets = [
        Edge(name, beside, Decimal(1 + (x * y) % 3), two_way=True)
        for name, (x, y) in places.items()
        for beside in (f"{x + 1}_{y}", f"{x}_{y + 1}")
        if beside in places
    ]
    return Graph(list(places), streets, positions=dict(places))


def one_large_map() -> list[Row]:
    async def visit(browser: Browser, student: int) -> None:
        page = f"/graph?stored={key}&start=0_0&goal={100 + 20 * student}_200&step=end"
        await browser.open(page)
        for step in range(5):
            await browser.go_to(page, step)

    with own_server() as server:
        key = Store(server.data).save("graph", to_document(graph := _street_map(317)))
        began, tally = time.monotonic(), crowd(server, 10, 1, visit)
        seconds, megabytes = time.monotonic() - began, sum(server.megabytes())
    students = f"10 students with their own goals on a stored map of {len(graph.edges):,} edges"
    return [
        (students, f"{seconds:.1f} s, {megabytes:,} MB"),
        ("A step there", _times(tally.clicks)),
    ]


@contextmanager
def _twice_meanwhile(server: Server, work: Callable[[Server, int], None]) -> Iterator[list[int]]:
    """Two visitors repeat some work, each time with a new number. Gives the numbers done."""
    over, done = threading.Event(), []

    def repeat(number: int) -> None:
        while not over.is_set():
            work(server, number)
            done.append(number)
            number += 2

    for run in RUNS:  # They are searched, as by a teacher, but none of their frames is drawn.
        server.get(f"/api{run}")
    with ThreadPoolExecutor(2) as pool:
        visitors = [pool.submit(repeat, first) for first in range(2)]
        try:
            yield done
        finally:
            over.set()
    for visitor in visitors:
        visitor.result()


def _search_heavily(server: Server, number: int) -> None:
    """Poll a heavy search as its page does."""
    pending = True
    while pending:
        time.sleep(0.3)
        with server.open(path := HEAVY.format(500_000 - number)) as response:
            expect(200, response, path)
            pending = b"data-pending" in response.read()


def playing_beside_searches(seconds: int) -> list[Row]:
    with own_server() as server, _twice_meanwhile(server, _search_heavily):
        tally = _viewers(server, seconds)
    return [(f"Frames on time, {VIEWERS} viewers beside two heavy searches", _on_time(tally))]


def _churn(server: Server, seed: int) -> None:
    run = (
        f"grid?example=random&size=256&algorithm=bfs&seed={seed}",
        f"puzzle?start=867254301&algorithm=bfs&max_steps={100_000 + seed}",
    )[seed // 2 % 2]
    server.get(f"/api/{run}")
    server.get(f"/{run}&step=end")


def soaking(seconds: int) -> list[Row]:
    with (
        own_server() as server,
        _twice_meanwhile(server, _churn) as done,
        ThreadPoolExecutor() as pool,
    ):
        viewers, memory = pool.submit(_viewers, server, seconds), [server.megabytes()]
        while len(memory) <= 10:
            time.sleep(seconds / 10)
            memory.append(server.megabytes())
    rows = [
        (
            f"Frames on time, {VIEWERS} viewers while new runs churn the caches",
            _on_time(viewers.result()),
        ),
        (f"New runs in {seconds} s", f"{len(done):,}"),
    ]
    for whose, sizes in zip(("Server's", "Workers'"), zip(*memory, strict=True), strict=True):
        rows.append((f"{whose} memory in MB, every {seconds / 10:g} s", ", ".join(map(str, sizes))))
    return rows


@click.command(help=__doc__)
@click.option("--seconds", type=click.IntRange(1, 60), default=20, help="Beside heavy searches.")
@click.option("--soak", type=click.IntRange(10, 1800), help="Also watch memory for this long.")
@click.option("--write", is_flag=True, help="Put the figures in docs/host/load.md.")
def main(seconds: int, soak: int | None, write: bool) -> None:
    connection_limit()  # The browsers need as many open files as the server does.
    rows = [*lesson_in_a_hall(), *first_frames(), *checks_at_once(), *one_large_map()]
    rows += playing_beside_searches(seconds)
    rows += soaking(soak) if soak else []
    memory = psutil.virtual_memory().total / (1 << 30)
    table = f"| On {psutil.cpu_count()} cores with {memory:.0f} GB | Measured |\n|---|---|\n"
    table += "".join(f"| {what} | {figure} |\n" for what, figure in rows)
    click.echo(table, nl=False)
    if write:
        TARGET.write_text(FIGURES.sub(table, TARGET.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
