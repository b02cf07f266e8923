"""The player in a real JupyterLab, and its layout in cells of several widths."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from examples.jugs import Jugs
from searchscope.exports import notebook
from solver import solve, speaking
from solver.family import all_problems
from tests.notebooks import shown
from tests.servers import free_ports, listening, poll

ROOT = Path(__file__).parents[2]
PATIENCE = 90_000
"""Milliseconds to allow JupyterLab and its kernel, which start slowly on a busy machine."""


class Lab(NamedTuple):
    address: str
    token: str
    folder: Path


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), "utf-8")


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    home, folder = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    [port], token = free_ports(1), secrets.token_hex()
    config = {
        "ServerApp": {
            "ip": "127.0.0.1",
            "port": port,
            "port_retries": 0,
            "root_dir": str(folder),
            "allow_root": True,
        },
        "LanguageServerManager": {"autodetect": False},
        "IdentityProvider": {"token": token},
        "LabApp": {
            "open_browser": False,
            # These three would contact other hosts.
            "news_url": None,
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            "extension_manager": "readonly",
        },
    }
    write_json(home / "config/jupyter_server_config.json", config)
    # An offer of news would otherwise cover the players' controls.
    settings = home / "config/lab/user-settings/@jupyterlab/apputils-extension"
    write_json(settings / "notification.jupyterlab-settings", {"fetchNews": "false"})
    own = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
    environment = os.environ | own | {"IPYTHONDIR": str(home / "ipython"), "PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-m", "jupyterlab"], env=environment) as process:
        try:
            poll(lambda: listening(port) or process.poll() is not None)
            assert listening(port)
            yield Lab(f"http://127.0.0.1:{port}", token, folder)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()


@pytest.fixture(scope="session")
def base_url():
    """These tests need no Searchscope server."""


class Notebook:
    def __init__(self, page, lab, name):
        self.page, self.lab, self.file = page, lab, lab.folder / name
        self.frames = page.locator(".jp-OutputArea iframe")
        page.set_default_timeout(PATIENCE)

    def write(self, source, outputs=()):
        content = json.loads((ROOT / "examples/notebook.ipynb").read_text("utf-8"))
        cell = {"cell_type": "code", "id": "only", "metadata": {}, "execution_count": None}
        write_json(self.file, content | {"cells": [cell | {"source": source, "outputs": outputs}]})

    def open(self):
        # A workspace of its own keeps other tests' notebooks from being restored.
        path = f"lab/workspaces/{self.file.stem}/tree/{self.file.name}"
        self.page.goto(f"{self.lab.address}/{path}?token={self.lab.token}")
        self.expect_kernel("Python 3 (ipykernel) | Idle")

    def expect_kernel(self, status):
        expect(self.page.get_by_text(status, exact=True)).to_be_visible(timeout=PATIENCE)

    def choose(self, menu, *items):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        for item in items:
            self.page.get_by_role("menu").get_by_text(item, exact=True).click()

    def run(self, players):
        self.choose("Run", "Run All Cells")
        expect(self.frames).to_have_count(players, timeout=PATIENCE)

    def player(self, index):
        self.frames.nth(index).scroll_into_view_if_needed()
        return self.frames.nth(index).content_frame

    def sessions(self):
        address = f"{self.lab.address}/api/sessions?token={self.lab.token}"
        return [s for s in self.page.request.get(address).json() if s["path"] == self.file.name]


@pytest.fixture
def book(page, jupyter, request):
    page.set_viewport_size({"width": 1366, "height": 1000})
    asked = []
    page.on("request", lambda each: asked.append(each.url))
    yield Notebook(page, jupyter, f"{request.node.originalname}.ipynb")
    assert [url for url in asked if not url.startswith((jupyter.address, "blob:"))] == []


def press(player, name):
    player.get_by_role("button", name=name, exact=True).click()


def expect_step(player, at, last=6):
    expect(player.locator("header").get_by_text(f"Step {at} of {last}")).to_be_visible()


def step_two_players(book):
    first = book.player(0)
    press(first, "Next")
    press(first, "Next")
    expect_step(first, 2)
    expect(first.get_by_role("table", name="Frontier")).to_contain_text("Rimnicu Vilcea")
    second = book.player(1)
    expect_step(second, 0)
    press(second, "Last")
    expect(second.get_by_role("status")).to_contain_text("not the cheapest")
    expect_step(book.player(0), 2)


def test_the_example_plays_after_it_is_saved_and_its_kernel_is_gone(page, book):
    shutil.copy(ROOT / "examples/notebook.ipynb", book.file)
    book.open()
    book.run(players=3)
    expect(page.get_by_text("<Run: Found a path of cost 418 in 4 moves.")).to_be_attached()
    step_two_players(book)
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    expect(book.player(2).get_by_role("heading", level=2)).to_contain_text("Doubling: Uniform-cost")

    book.expect_kernel("Python 3 (ipykernel) | Idle")
    with page.expect_response(lambda r: r.request.method == "PUT" and "/api/contents/" in r.url):
        book.choose("File", "Save Notebook")
    assert book.file.read_text("utf-8").count("<iframe") == 3
    assert book.file.stat().st_size < 100_000
    book.choose("Kernel", "Shut Down Kernel")
    book.expect_kernel("No Kernel")
    assert poll(lambda: not book.sessions())

    page.reload()
    expect(book.frames).to_have_count(3, timeout=PATIENCE)
    step_two_players(book)


def test_a_player_keeps_its_keys_and_follows_the_theme(page, book):
    page.emulate_media(color_scheme="null")  # Playwright otherwise makes every frame light.
    book.write(
        "import searchscope, solver\n"
        "for name in 'astar', 'ucs':\n"
        "    searchscope.show(solver.solve('graph', algorithm=name))"
    )
    book.open()
    book.run(players=2)
    cells = page.locator(".jp-Cell").count()
    player = book.player(0)
    player.get_by_role("heading", level=2).click()
    # To JupyterLab, these letters would add two cells, delete one, and make one Markdown.
    for key in ("a", "b", "d", "d", "m", "End", "ArrowLeft"):
        page.keyboard.press(key)
    expect_step(player, 5)
    expect(page.locator(".jp-CodeCell")).to_have_count(cells)
    expect(book.frames).to_have_count(2)

    expect(player.get_by_role("main")).to_have_css("background-color", "rgb(255, 255, 255)")
    book.choose("Settings", "Theme", "JupyterLab Dark")
    expect(player.get_by_role("main")).to_have_css("background-color", "rgb(27, 33, 43)")


def test_an_untrusted_notebook_shows_the_verdict_as_text(page, book):
    name = "$x$<img src=x>"
    text = f'S -> G 9\nS -> "{name}" 1\n"{name}" -> G 1\nstart = S\ngoal = G'
    [data] = shown(solve("graph", text=text, algorithm="bfs"))
    book.write("", [{"output_type": "display_data", "metadata": {}, "data": data}])
    book.open()
    output = page.locator(".jp-OutputArea")
    expect(output.get_by_text(f"S → {name} → G costs 2")).to_be_visible()
    expect(output.get_by_text("run this cell or trust the notebook")).to_be_visible()
    expect(output.locator("iframe, img")).to_have_count(0)


def in_a_cell(page, width, *runs, **options):
    [data] = shown(*runs, **options)
    page.set_content(f'<div style="width: {width}px">{data["text/html"]}</div>')
    player = page.locator("iframe").content_frame
    expect(player.locator("#shown[style]")).to_be_visible()
    return player


def test_a_name_stays_text(page):
    name = "</iframe></script>&amp;'<img src=x>"
    run = solve("graph", text=f'S -> "{name}"\nstart = S\ngoal = "{name}"')
    player = in_a_cell(page, 900, run)
    press(player, "Next")
    expect(player.get_by_role("table", name="Frontier")).to_contain_text(name)
    expect(player.locator("img")).to_have_count(0)
    expect(page.get_by_text("Found a path")).to_be_hidden()


LAYOUTS = """(slider) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const spills = (e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
  const layouts = new Set(), spilt = new Set();
  for (let step = Number(slider.min); step <= slider.max; step++) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    layouts.add(JSON.stringify(all(".picture, .export-aside").map((e) => e.getClientRects()[0])));
    for (const each of all("html, .cell-side, .picture, .export-aside").filter(spills))
      spilt.add(each.className);
  }
  return { layouts: layouts.size, spilt: [...spilt] };
}"""


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("kind", [*all_problems(), "own", "two"])
def test_every_step_fits_the_cell_and_nothing_moves(page, kind, language):
    if kind == "two":
        runs = solve("graph"), solve("graph", algorithm="greedy")
    else:
        runs = [solve(Jugs() if kind == "own" else kind)]
    for width in (600, 820, 1100):
        with speaking(language):
            slider = in_a_cell(page, width, *runs).get_by_role("slider")
        assert slider.evaluate(LAYOUTS) == {"layouts": 1, "spilt": []}, width


@pytest.mark.parametrize("kind", all_problems())
def test_the_styles_that_are_left_out_change_nothing(page, monkeypatch, kind):
    def styles_at_the_end():
        player = in_a_cell(page, 900, solve(kind))
        player.get_by_role("slider").press("End")
        return player.locator("#shown *").evaluate_all(
            """(all) => all.map((each) => getComputedStyle(each))
                 .map((style) => [...style].sort().map((n) => style.getPropertyValue(n)).join())"""
        )

    pruned = styles_at_the_end()
    everything = notebook.stylesheets().replace("@font-face", "no-font")
    monkeypatch.setattr(notebook, "_styles_for", lambda _: everything)
    assert styles_at_the_end() == pruned
