import io
import json
import multiprocessing
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from searchscope.exports import pages
from searchscope.exports.spreadsheet import write_csv
from tests.searchscope.exports.samples import AWKWARD, NAMES, STREETS, command, rows_of

SCENES = [
    *((kind, {}) for kind in ("graph", "puzzle", "river", "grid", "sudoku", "knight")),
    ("graph", {"text": AWKWARD}),
    ("graph", {"text": STREETS}),
    ("grid", {"example": "maze", "size": 151, "max_steps": 30}),
]


def test_csv_holds_no_formula():
    text = write_csv([["=A1", " +1", "@x", "-1+2", "＝1", -2, None, "a;=b"]])
    assert text.startswith("\ufeff")
    assert rows_of(text) == [["'=A1", "' +1", "'@x", "'-1+2", "'＝1", "-2", "", "a;=b"]]


@pytest.mark.parametrize(("kind", "options"), SCENES, ids=range(len(SCENES)))
def test_a_picture_needs_nothing_else(export, kind, options):
    svg = export(kind, "svg", step=2, **options)
    root = ElementTree.fromstring(svg)
    assert "Step 2 of" in "".join(root.itertext())
    assert not re.search(r"var\(|light-dark|color-mix|calc\(|vector-effect|paint-order", svg)
    assert not re.search(r' x="[\d.]+ ', svg)
    assert 'fill="#006aa8"' in svg
    for address in re.findall(r'href="([^"]*)"', svg):
        assert address.startswith("data:") or f'id="{address[1:]}"' in svg


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs librsvg")
def test_a_large_grid_keeps_its_walls_outside_a_browser(export):
    svg = export("grid", "svg", example="maze", size=151, max_steps=30)
    drawn = subprocess.run(["rsvg-convert"], input=svg.encode(), capture_output=True, check=True)
    middle = Image.open(io.BytesIO(drawn.stdout)).convert("L").crop((300, 200, 500, 400))
    assert 0.2 < sum(middle.histogram()[:150]) / 200**2 < 0.7


@pytest.mark.parametrize(("kind", "options"), SCENES[-2:], ids=["streets", "maze"])
def test_slides_share_one_backdrop(export, kind, options):
    html = export(kind, "slides", last=2, **options)
    assert len(re.findall('id="(?:streets|terrain)"', html)) == 1
    assert len(re.findall('href="#(?:streets|terrain)"', html)) == 3
    assert not re.search(r'(href="|url\()(?!#|data:)', html)


def test_the_trace_of_romania(export):
    head, *rows = rows_of(export("graph", "csv"))
    assert head[1:5] == ["Node taken", "g", "h", "f"]
    assert rows[5][:7] == ["5", "Pitesti", "317", "100", "417", "expanded", "Bucharest"]
    assert rows[5][7].startswith(
        "Bucharest (418); Timisoara (447); Zerind (449); Bucharest (450) [outdated]; Craiova"
    )
    assert [row[5] for row in rows] == ["start", *["expanded"] * 5, "goal"]


def test_names_stay_text_in_tables(export, parse):
    added = "; ".join(NAMES)
    assert rows_of(export("graph", "csv", text=AWKWARD))[2][6] == "'" + added
    html = MarkdownIt().enable("table").render(export("graph", "markdown", text=AWKWARD))
    assert added in [cell.text for cell in parse(html).elements if cell.tag == "td"]


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs TeX"
)
def test_latex_compiles_with_its_names_intact(export, tmp_path):
    (tmp_path / "t.tex").write_text(export("graph", "latex", text=AWKWARD), "utf-8")
    subprocess.run(["pdflatex", "-interaction=batchmode", "t.tex"], cwd=tmp_path, check=True)
    text = subprocess.check_output(["pdftotext", tmp_path / "t.pdf", "-"], text=True)
    assert all(name in text for name in [*NAMES[:4], "[U+6771]"])


@pytest.mark.parametrize("format", ["csv", "markdown", "latex", "slides", "html"])
def test_a_part_of_a_run_says_so(export, format):
    assert "Part of the run: steps 2 to 4 of 6." in export("graph", format, first=2, last=4)


@pytest.mark.parametrize(("last", "steps"), [("", "0 to 1,999"), ("end", "101 to 2,100")])
def test_a_long_run_gives_what_fits(export, last, steps):
    text = export("puzzle", "csv", start="867254301", algorithm="bfs", max_steps=2100, last=last)
    assert rows_of(text)[-1][0] == f"Part of the run: steps {steps} of 2,100."
    assert len(rows_of(text)) == 2002


@pytest.mark.parametrize(
    ("query", "field", "why"),
    [
        ({"first": "x"}, "first", "whole number"),
        ({"first": "900"}, "first", "ends at step 300"),
        ({"first": "3", "last": "2"}, "last", "before the first"),
        ({"first": "0", "last": "end"}, "last", "at most 200 steps"),
        ({"step": "-1"}, "step", "whole number"),
    ],
)
def test_a_mistake_keeps_what_was_typed(visit, query, field, why):
    search = {"start": "867254301", "algorithm": "bfs", "max_steps": 300}
    page = visit("/puzzle/export", 400, format="slides", **search, **query)
    assert why in page["export-error"].text
    assert page[f"export-{field}"].attributes["value"] == query[field]
    assert "aria-invalid" in page[f"export-{field}"].attributes


def test_heavy_pictures_are_refused(visit, monkeypatch):
    monkeypatch.setattr(pages, "MAX_MEGABYTES", 0.03)
    assert "Export steps 0 to" in visit("/graph/export", 400, format="html")["export-error"].text


def test_the_command_writes_what_the_page_gives(export, tmp_path):
    result = command("graph", "--step", "end", "--output", tmp_path / "a.svg", "--json")
    assert json.loads(result.stdout) == {"first": 6, "last": 6, "output": str(tmp_path / "a.svg")}
    assert (tmp_path / "a.svg").read_text("utf-8") == export("graph", "svg", step=6)
    assert command("graph", "--format", "csv").stdout_bytes.decode() == export("graph", "csv")


@pytest.mark.parametrize(
    ("arguments", "name", "options"),
    [
        (
            "--stage tree --skipped on --step 5",
            "a.png",
            {"stage": "tree", "skipped": "on", "step": 5},
        ),
        ("--move 2 --format tikz", "a.tex", {"format": "tikz", "move": 2}),
        ("--vs algorithm=ucs&ties=newest", "a.csv", {"vs_algorithm": "ucs", "vs_ties": "newest"}),
    ],
)
def test_the_command_takes_a_view_and_a_second_run(export, tmp_path, arguments, name, options):
    assert command("graph", *arguments.split(), "--output", tmp_path / name).exit_code == 0
    served = export("graph", **{"format": name[2:], **options})
    assert (tmp_path / name).read_bytes() == (served if name == "a.png" else served.encode())


def test_the_command_ends_its_layout_worker():
    before = set(multiprocessing.active_children())
    result = command("graph", "--text", "S -> G\nstart = S\ngoal = G", "--format", "svg")
    assert result.stdout.startswith("<?xml")
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([], "--format: Give a format"),
        (["--format", "csv", "--step", "2"], "--step: A picture takes --step"),
        (["--format", "png", "--first", "2"], "--first: A picture takes --step"),
        (["--format", "csv", "--stage", "tree"], "--stage: This changes a picture"),
        (["--format", "svg", "--step", "1", "--move", "1"], "--move: Give only one"),
        (["--format", "png", "--json"], "--output: A PNG is not text"),
        (["--format", "svg", "--vs", "ucs"], "--vs: Give options with values"),
        (["--format", "svg", "--vs", "algorithm=ucss"], "--vs: "),
        (["--format", "slides", "--output", "a.pdf"], "--output: For a PDF"),
        (["--format", "csv", "--output", "."], "cannot be written"),
    ],
)
def test_the_command_names_a_mistake(arguments, why):
    result = command("graph", *arguments)
    assert result.exit_code == 2
    assert why in result.stderr
