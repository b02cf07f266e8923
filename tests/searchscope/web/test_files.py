import errno
import io
import json
import multiprocessing
import os
import sys
from urllib.parse import urlencode

import psutil
import pytest

from searchscope.scenes.graph.positions import node_positions
from searchscope.web.services import services
from solver import InputError
from solver.formats.store import Store
from solver.formats.typed import read_typed

CHAIN = "".join(f"n{i} -> n{i + 1} 1.5\n" for i in range(600)).encode()


def upload(client, data, name="graph.txt", headers=None, **fields):
    form = {"file": (io.BytesIO(data), name), **fields}
    return client.post("/api/upload", data=form, headers=headers)


def test_a_small_graph_lives_in_its_link_and_a_large_one_outlives_a_restart(make_app, tmp_path):
    client = make_app(DATA_DIR=tmp_path).test_client()
    assert "text" in upload(client, b"A -> B 2").json["options"]
    assert not list(tmp_path.iterdir())
    large = upload(client, CHAIN).json
    assert upload(client, CHAIN.replace(b"\n", b"\r\n")).json["url"] == large["url"]
    restarted = make_app(DATA_DIR=tmp_path).test_client()
    assert restarted.get("/api" + large["url"]).json["cost"] == 900


def test_rows_of_numbers_can_be_read_as_a_grid(client):
    assert upload(client, b"1,1,1\n1,9,1\n1,1,2\n2,2,1").json["problem"] == "graph"
    found = upload(client, b"1,1,1\n1,9,1\n1,1,2\n2,2,1", problem="grid").json
    assert found["options"] == {"text": "111\n191\n112\n221"}


def test_the_rules_carry_over_to_an_opened_file(client):
    page = {"HX-Current-URL": "http://localhost/graph?example=detour&repeats=closed&step=3"}
    assert upload(client, b"A -> B", headers=page).json["url"].endswith("goal=B&repeats=closed")


def test_a_full_store_refuses_and_keeps_what_it_has(make_app, tmp_path):
    client = make_app(DATA_DIR=tmp_path, STORE_MEGABYTES=0.06).test_client()
    first = upload(client, CHAIN).json
    refused = upload(client, CHAIN + b"x -> y")
    assert (refused.status_code, "store is full" in refused.json["error"]) == (400, True)
    assert client.get("/api" + first["url"]).json["cost"] == 900
    assert upload(client, CHAIN).json == first


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_an_upload_that_the_disk_cannot_hold_is_refused_and_can_be_repeated(make_app, tmp_path):
    client = make_app(DATA_DIR=tmp_path).test_client()
    others = set(multiprocessing.active_children())
    upload(client, b"A -> B")
    [reader] = (psutil.Process(p.pid) for p in set(multiprocessing.active_children()) - others)
    limits = reader.rlimit(psutil.RLIMIT_FSIZE)
    reader.rlimit(psutil.RLIMIT_FSIZE, (1000, limits[1]))  # Its writes now fail part of the way.
    assert "could not be saved" in upload(client, CHAIN).json["error"]
    assert not list(tmp_path.iterdir())
    reader.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert "stored" in upload(client, CHAIN).json["options"]


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="could not be saved: No space"):
        Store(tmp_path).save("grid", {"rows": ["."]})
    assert not list(tmp_path.iterdir())


def test_a_damaged_file_is_reported_and_mended_by_uploading_again(make_app, tmp_path):
    client = make_app(DATA_DIR=tmp_path).test_client()
    url = upload(client, CHAIN).json["url"]
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes().replace(b"1.5", b"1.6", 1))
    page = client.get(url)
    assert (page.status_code, "damaged" in page.text) == (400, True)
    upload(client, CHAIN)
    assert client.get("/api" + url).json["cost"] == 900


@pytest.mark.parametrize(
    "damage",
    ["7", "[[1, 2]]", '[["a", {}]]', "[" * 5000, json.dumps([[None, 1]] * 601)],
    ids=lambda text: text[:12],
)
def test_a_damaged_layout_is_made_again(make_app, tmp_path, damage):
    graph = read_typed(CHAIN.decode())
    with make_app(DATA_DIR=tmp_path).test_request_context():
        node_positions(graph, services().lay_out)
        [layout] = tmp_path.glob("layout-*.json")
        layout.write_text(damage)
        assert (
            len(node_positions(graph, services().lay_out))
            == len(json.loads(layout.read_text()))
            == 601
        )


def test_the_dialog_s_advice_names_its_controls_and_the_api_s_names_options(client, parse):
    def sent():
        return {"file": (io.BytesIO(b"Leeds,York\nBath,Hull\n"), "a.csv")}

    dialog = parse(client.post("/open", data=sent()).text)
    assert dialog["read-error"].text.endswith("Choose with “Header”.")
    assert dialog["read-header-value"].attributes["aria-invalid"] == "true"
    assert client.post("/api/upload", data=sent()).json["error"].endswith("Choose with “header”.")


def test_the_first_rows_stay_text(client, parse):
    table = b'from,to,<i>km\n<script>a</script>,"><b>,3\n'.replace(b'"><b>', b'"""><b>"')
    dialog = parse(client.post("/open", data={"file": (io.BytesIO(table), "a.csv")}).text)
    assert "<script>a</script>" in dialog["read-table"].text
    assert not {"script", "b", "i"} & {element.tag for element in dialog.elements}


@pytest.mark.parametrize("suffix", ["txt", "dot", "json"])
def test_a_saved_graph_gives_the_same_search(client, suffix):
    query = "start=Lugoj&estimates=Mehadia%3D1"
    saved = client.get(f"/graph/graph.{suffix}?{query}").data
    again = client.get("/api" + upload(client, saved, f"graph.{suffix}").json["url"]).json
    assert again | {"seconds": 0} == client.get(f"/api/graph?{query}").json | {"seconds": 0}


@pytest.mark.parametrize(
    "path",
    ["/graph", "/api/graph", "/graph/compare", "/grid", "/graph/edit", "/puzzle", "/api/sudoku"],
)
def test_a_link_cannot_name_a_file(client, tmp_path, path):
    (file := tmp_path / "g.txt").write_text("Hidden -> G\nstart = Hidden\ngoal = G")
    for name in ("file", "vs_file", "estimates_file", "vs_estimates_file", "stored"):
        answer = client.get(f"{path}?{urlencode({name: file})}")
        assert answer.status_code == 400
        assert "Hidden" not in answer.text


@pytest.mark.parametrize(
    "headers", [{"Sec-Fetch-Site": "cross-site"}, {"Origin": "http://other.example"}]
)
def test_another_site_can_neither_upload_nor_read(client, headers):
    assert upload(client, b"A -> B", headers=headers).status_code == 403
    assert client.get("/api/graph", headers=headers).status_code == 403


def test_another_site_can_link_but_cannot_borrow_the_address(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert client.get("/graph", headers=link).status_code == 200
    rebound = client.get("/api/graph", headers={"Host": "other.example"})
    assert (rebound.status_code, "TRUSTED_HOSTS" in rebound.text) == (400, True)


def test_an_upload_past_the_limit_is_refused(make_app):
    refused = upload(make_app(MAX_CONTENT_LENGTH=1000).test_client(), CHAIN)
    assert (refused.status_code, refused.json["option"]) == (413, "file")
