import json
import re
import shutil
import subprocess

import pytest

from tests.searchscope.exports.samples import AWKWARD, JUNCTIONS, NAMES, STREETS

HOSTILE = [
    r"\input{secret}",
    r"}]; \end{scope}",
    "%a",
    "a,b=c:d",
    "(x.north)",
    "^^5cinput secret",
    r"\\[1cm]",
    "a b",
    "a-b",
    "node",
]


@pytest.fixture
def compiled(tmp_path):
    """Gives the text of each page of the PDF."""
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("needs TeX")

    def run(tex):
        (tmp_path / "t.tex").write_text(tex, "utf-8")
        arguments = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "t.tex"]
        ran = subprocess.run(arguments, cwd=tmp_path, capture_output=True, errors="replace")
        assert ran.returncode == 0, ran.stdout[-2000:]
        text = subprocess.check_output(["pdftotext", "-raw", tmp_path / "t.pdf", "-"])
        return text.decode().split("\f")[:-1]

    return run


@pytest.mark.parametrize(
    ("kind", "view", "words"),
    [
        ("graph", {"step": 3}, ["Arad", "Eforie", "140", "415"]),
        ("graph", {"step": 5, "stage": "tree", "skipped": "on"}, ["Arad", "366", "646"]),
        ("graph", {"example": "overestimate", "step": 2, "panel": "heuristic"}, ["admissible"]),
        ("graph", {**JUNCTIONS, "solution": 2}, ["K"]),
        ("graph", {"move": 2, "algorithm": "bidirectional"}, ["Rimnicu", "220"]),
        ("graph", {"text": "S -> S\nS -> G 2\nG -> S 3\nstart = S\ngoal = G"}, ["S", "G", "3"]),
        ("graph", {"text": STREETS, "step": 9, "stage": "tree"}, ["n0", "n9"]),
        ("puzzle", {"step": 4, "stage": "tree", "algorithm": "bidirectional"}, ["goal"]),
        ("knight", {"step": 30, "stage": "tree"}, ["hidden"]),
        ("game", {"example": "deep", "step": 23}, ["MIN", "AE", "pruned"]),
        ("game", {"example": "chance", "algorithm": "mcts", "step": 43}, ["3/4", "visits"]),
        ("game", {"branching": 3, "depth": 4, "step": "end"}, ["DQ", "Exact"]),
        ("game", {"branching": 4, "depth": 5, "step": 200}, ["depth", "UB"]),
        ("csp", {"text": "A_1 B: red blue\nA_1 != B", "inference": "forward", "step": 1}, ["red"]),
        ("csp", {"example": "late-failure", "step": 30, "stage": "tree"}, ["NSW=R", "undone"]),
        ("queens", {"start": "5,6,7,4,5,6,7,6"}, ["18", "attack"]),
        ("queens", {"trials": 50, "step": 9, "stage": "chart"}, ["100%"]),
    ],
    ids=range(17),
)
def test_a_picture_compiles_to_one_page(export, compiled, kind, view, words):
    [page] = compiled(export(kind, "tikz", **view))
    assert [word for word in words if word not in page] == []


def test_a_comparison_has_a_page_for_each_run(export, compiled):
    first, second = compiled(export("graph", "tikz", step=3, vs_algorithm="greedy"))
    assert "Expanded Rimnicu" in first
    assert "Expanded Fagaras" in second


@pytest.mark.parametrize("stage", ["scene", "tree"])
@pytest.mark.parametrize("names", [HOSTILE[:4], HOSTILE[4:]], ids=["commands", "node names"])
def test_names_stay_text(export, compiled, tmp_path, stage, names):
    (tmp_path / "secret.tex").write_text("LEAKED", "utf-8")
    edges = (f"S -> {json.dumps(name)}" for name in names)
    text = "\n".join(["start = S", "goal = G", "G -> S", *edges])
    tex = export("graph", "tikz", text=text, step=1, stage=stage)
    page = "".join("".join(compiled(tex)).split())
    assert "LEAKED" not in page
    assert [name for name in names if name.replace(" ", "") not in page] == []
    nodes = re.findall(r"\] \(([\w-]+)\) at ", tex)
    assert len(set(nodes)) == len(nodes) > len(names)


def test_a_character_that_pdflatex_lacks_is_shown_by_its_number(export, compiled):
    tex = export("graph", "tikz", text=AWKWARD, step=1)
    assert tex.startswith("% !TeX program = lualatex")
    page = "".join(compiled(tex))
    assert all(name in page for name in [*NAMES[:3], "[U+6771]"])


def test_the_picture_can_be_copied_into_beamer(export, compiled):
    if not subprocess.run(["kpsewhich", "beamer.cls"], capture_output=True).stdout:
        pytest.skip("needs Beamer")
    tex = export("graph", "tikz", step=5, stage="tree")
    preamble = tex[tex.index("% For Beamer") : tex.index(r"\begin{document}")]
    picture = re.search(r"\\begin\{tikzpicture}.*\\end\{tikzpicture}", tex, re.DOTALL)[0]
    frame = rf"\begin{{document}}\begin{{frame}}{picture}\end{{frame}}\end{{document}}"
    [page] = compiled(f"\\documentclass{{beamer}}\n{preamble}{frame}")
    assert "Pitesti" in page


@pytest.mark.parametrize(
    ("kind", "options"), [("grid", {}), ("graph", {"text": STREETS})], ids=["grid", "streets"]
)
def test_another_picture_is_refused(visit, kind, options):
    page = visit(f"/{kind}/export", 400, format="tikz", **options)
    assert "export SVG or PNG" in page["export-error"].text
