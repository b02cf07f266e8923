"""The files that a server sends to the runner."""

import gzip
import io
import json
import sys
from gettext import GNUTranslations

import pytest

from searchscope.packing.kit import AT_START
from searchscope.web.guard import CONTENT_SECURITY_POLICY
from searchscope.web.server import runner_parts
from solver.formats.store import Store
from solver.problems import PROBLEMS
from solver.user_code.loading import load_problems
from tests.servers import ROOT

JUGS = (ROOT / "examples" / "jugs.py").read_text("utf-8")
IN_PLACE = {"HX-Request": "true"}


def ask_settings(client, kind="graph", **options):
    return client.get(f"/static/runner/{kind}.json", headers=IN_PLACE, **options)


def unpacked(response):
    data = io.BytesIO(gzip.decompress(response.data))
    return {path: data.read(size) for path, size in json.loads(data.readline())}


def files_of(client, part, kind="graph"):
    return unpacked(client.get(ask_settings(client, kind).json["python"]["parts"][part][0]))


@pytest.fixture
def teachers_file(tmp_path, monkeypatch):
    """Loads a file with the problem `jugs`, beside a module that it imports and one it does not."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "jug_sizes.py").write_text("SIZES = 3, 5")
    (tmp_path / "answers.py").write_text("")

    def load(more=""):
        (file := tmp_path / "sent_jugs.py").write_text(f"import jug_sizes\n{JUGS}\n{more}", "utf-8")
        load_problems(file)
        return file

    yield load
    del PROBLEMS["jugs"], sys.modules["sent_jugs"], sys.modules["jug_sizes"]


def test_every_part_is_as_long_as_promised_and_is_cached_for_good(client):
    settings = ask_settings(client).json["python"]
    assert {*AT_START, "graphviz", *settings["on_demand"].values()} <= settings["parts"].keys()
    for address, size in settings["parts"].values():
        response = client.get(address, headers={"Accept-Encoding": "gzip"})
        assert (len(response.data), response.content_encoding) == (size, None)
        assert response.cache_control.immutable and "Cookie" not in response.vary


def test_the_settings_and_another_versions_files_are_not_cached(client):
    assert ask_settings(client).cache_control.no_cache
    for name in ("app.bin", "worker.js", "problems/graph.bin"):
        assert client.get(f"/static/runner/old/{name}").cache_control.no_store


def test_only_the_worker_may_run_webassembly(client):
    policy = client.get(ask_settings(client).json["worker"]).headers["Content-Security-Policy"]
    assert "'wasm-unsafe-eval'" in policy and "'unsafe-eval'" not in policy
    assert client.get("/graph").headers["Content-Security-Policy"] == CONTENT_SECURITY_POLICY


def test_every_address_is_under_a_proxys_path(client):
    settings = ask_settings(client, base_url="http://localhost/ai").json
    parts = [address for address, _ in settings["python"]["parts"].values()]
    for address in (settings["worker"], settings["python"]["server_store"], *parts):
        assert address.startswith("/ai/static/runner/")


def test_the_application_is_the_one_on_disk_with_its_catalogue(client):
    files = files_of(client, "app")
    assert files["/app/solver/run.py"] == (ROOT / "solver" / "run.py").read_bytes()
    assert "/app/searchscope/templates/base.html" in files
    japanese = GNUTranslations(io.BytesIO(files["/app/solver/text/locale/ja.mo"]))
    assert japanese.gettext("Cancel") != "Cancel"
    assert not [path for path in files if "codemirror" in path]


def test_no_route_of_the_runner_takes_anything_in(client):
    rules = [r for r in client.application.url_map.iter_rules() if r.endpoint.startswith("runner.")]
    assert set().union(*(rule.methods for rule in rules)) == {"GET", "HEAD", "OPTIONS"}


def test_a_server_without_the_parts_says_so_and_serves_its_pages(client, tmp_path, monkeypatch):
    monkeypatch.setattr(runner_parts, "LIBRARIES", tmp_path)
    runner_parts.shared_parts.cache_clear()
    assert "Install it again" in ask_settings(client).json["error"]
    assert client.get("/graph").status_code == 200


def test_an_upload_is_sent_by_its_key_once_it_is_stored(make_app, tmp_path):
    client, document = make_app(DATA_DIR=tmp_path).test_client(), {"rows": ["S.G"]}
    name = f"{Store(tmp_path / 'elsewhere').save('grid', document)}.json"
    address = ask_settings(client).json["python"]["server_store"] + name
    missing = client.get(address)
    assert unpacked(missing) == {}
    Store(tmp_path).save("grid", document)
    found = client.get(address, headers={"If-None-Match": missing.headers["ETag"]})
    assert unpacked(found) == {f"/course/uploads/{name}": (tmp_path / name).read_bytes()}
    assert client.get(address, headers={"If-None-Match": found.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["marks.json", "..%2Fmarks.json", "..%5Cmarks.json"])
def test_no_other_file_in_or_near_the_store_is_sent(make_app, tmp_path, name):
    (data := tmp_path / "data").mkdir()
    for folder in (tmp_path, data):
        (folder / "marks.json").write_text("{}")
    client = make_app(DATA_DIR=data).test_client()
    store = ask_settings(client).json["python"]["server_store"]
    assert client.get(store + name).status_code == 404


def test_a_teachers_files_are_sent_only_for_their_own_problem(make_app, teachers_file):
    client = make_app(PROBLEM_FILES=[teachers_file()]).test_client()
    sent = ["/course/problems/jug_sizes.py", "/course/problems/sent_jugs.py"]
    assert list(files_of(client, "course", "jugs")) == sent
    assert ask_settings(client, "jugs").json["python"]["problems"] == sent[1:]
    assert files_of(client, "course", "graph") == {}
    assert ask_settings(client, "graph").json["python"]["problems"] == []


def test_a_problem_that_was_added_in_another_way_is_never_sent(make_app, teachers_file):
    teachers_file()
    client = make_app().test_client()
    assert "--problem" in ask_settings(client, "jugs").json["error"]
    assert client.get("/static/runner/any/problems/jugs.bin").status_code == 503


def test_a_problem_that_needs_a_library_that_a_browser_lacks_says_which(make_app, teachers_file):
    client = make_app(PROBLEM_FILES=[teachers_file("import pytest")]).test_client()
    assert "sent_jugs.py imports pytest" in ask_settings(client, "jugs").json["error"]
    assert (client.get("/jugs").status_code, ask_settings(client).status_code) == (200, 200)


@pytest.mark.parametrize("spoil", [lambda f: f.unlink(), lambda f: f.write_text("def (")])
def test_a_file_that_was_spoilt_since_the_start_is_named(make_app, teachers_file, spoil):
    client = make_app(PROBLEM_FILES=[file := teachers_file()]).test_client()
    spoil(file)
    assert "cannot read sent_jugs.py" in ask_settings(client, "jugs").json["error"]
