"""Public files of each format, against counts and costs worked out elsewhere."""

import csv
import os
from pathlib import Path

import pytest

from solver.formats.dot import write_dot
from solver.formats.graph_file import AmbiguousCost, read_graph_file
from solver.formats.node_link import write_json
from solver.run import solve

FOLDER = Path(os.environ.get("SEARCHSCOPE_SAMPLES", "absent")) / "graphs"
if not FOLDER.is_dir():
    pytest.skip("SEARCHSCOPE_SAMPLES is not set", allow_module_level=True)
ROWS = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))


def read(name, **options):
    return read_graph_file((FOLDER / name).read_bytes(), "upload", **options)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_counts_costs_and_saving_again(row):
    graph = read(row["file"], cost_attribute=row["cost_attribute"] or None).graph
    assert (len(graph.nodes), len(graph.edges)) == (int(row["nodes"]), int(row["edges"]))
    options = {name: row[name] for name in ("start", "goal", "cost_attribute")}
    result = solve("graph", file=FOLDER / row["file"], **options).result()
    assert result["cost"] == pytest.approx(float(row["cost"]), abs=1e-6)
    assert result["guaranteed"]
    for write in (write_dot, write_json):
        again = read_graph_file(write(graph).encode(), "saved").graph
        assert (again.edges, again.positions) == (graph.edges, graph.positions)


@pytest.mark.parametrize("name", ["gv-petersen.gv", "boost-telephone.dot"])
def test_two_different_numbers_are_asked_about(name):
    with pytest.raises(AmbiguousCost):
        read(name)


@pytest.mark.parametrize(
    ("name", "attribute"),
    [("uk-roadmap.dot", "distance"), ("osmnx-neighbourhood.graphml", "length")],
)
def test_a_repeated_label_or_a_street_id_is_no_rival(name, attribute):
    assert read(name).cost_attribute == attribute
