import io
import subprocess
import sys
from functools import partial

import pytest
import resvg_py
from PIL import Image, ImageChops

from searchscope.exports import png
from solver.problems import PROBLEMS
from tests.searchscope.exports.samples import command

BLUE = (0x00, 0x6A, 0xA8)
WITHOUT_ITS_LIBRARIES = """
import sys
sys.modules.update(dict.fromkeys(["resvg_py", "fontTools", "brotli"]))
import searchscope.app
from searchscope.cli import main
main(["export", "graph", "--format", sys.argv[1]])
"""


@pytest.fixture
def no_system_fonts(monkeypatch):
    """As on a bare server. The command draws in this process, so it sees the change."""
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    )


def image_of(data):
    return Image.open(io.BytesIO(data), formats=["PNG"])


@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_png_is_opaque_and_wider_than_a_projector(export, kind):
    image = image_of(export(kind, "png", step=3)).convert("RGBA")
    assert image.width > 1920
    assert image.getchannel("A").getextrema() == (255, 255)
    assert (*BLUE, 255) in {colour for _, colour in image.getcolors(1 << 24)}


def test_a_comparison_has_each_runs_picture(export):
    both = image_of(export("graph", "png", step=3, vs_algorithm="greedy"))
    for side, algorithm in enumerate(["astar", "greedy"]):
        alone = image_of(export("graph", "png", step=3, algorithm=algorithm))
        top, bottom, left = 44 * png.ZOOM, 524 * png.ZOOM, side * alone.width
        half = both.crop((left, top, left + alone.width, bottom)).convert("L")
        difference = ImageChops.difference(
            half, alone.crop((0, top, alone.width, bottom)).convert("L")
        )
        assert difference.getextrema()[1] < 32


def test_english_needs_no_font_on_the_computer(no_system_fonts):
    # The verdict has arrows, which the page's font lacks.
    result = command("graph", "--algorithm", "greedy", "--step", "end", "--format", "png")
    image = image_of(result.stdout_bytes).convert("L")
    sentences = image.crop((0, image.height - 60 * png.ZOOM, image.width, image.height))
    assert sum(sentences.histogram()[:100]) > 10_000


def test_a_name_that_no_font_has_is_refused(no_system_fonts):
    result = command("graph", "--text", "S -> 東京\nstart = S\ngoal = 東京", "--format", "png")
    assert result.exit_code == 2
    assert "No font on this computer has the characters “京東”" in result.stderr


def test_a_workers_refusal_reaches_the_page(visit):
    # A letter of the Toto script, which only a font of its own has.
    if "Toto" in subprocess.getoutput("fc-list"):
        pytest.skip("this computer has the font")
    text = 'S -> "\U0001e290"\nstart = S\ngoal = S'
    assert "No font" in visit("/graph/export", 400, format="png", text=text)["export-error"].text


@pytest.mark.parametrize(("format", "status", "said"), [("svg", 0, "Arad"), ("png", 2, "resvg-py")])
def test_only_png_needs_its_libraries(format, status, said):
    arguments = [sys.executable, "-c", WITHOUT_ITS_LIBRARIES, format]
    ran = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert ran.returncode == status, ran.stderr
    assert said in ran.stdout + ran.stderr
