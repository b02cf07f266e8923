"""What differs on Windows, macOS and Alpine, simulated."""

import mimetypes
import os
import re
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import hatch_build
from searchscope.scenes.layout import lay_out
from searchscope.web.server import connections, network
from solver import InputError
from solver.formats.graph_file import read_graph_file
from tests.servers import ROOT

LINUX = {"sys_platform": "linux", "platform_machine": "x86_64"}


@pytest.mark.parametrize(
    ("tag", "system", "wanted"),
    [
        ("manylinux_2_28_x86_64", LINUX, True),
        ("musllinux_1_2_x86_64", LINUX, False),
        ("win_amd64", {"sys_platform": "win32", "platform_machine": "AMD64"}, True),
        ("win_arm64", {"sys_platform": "win32", "platform_machine": "ARM64"}, False),
    ],
)
def test_pygraphviz_is_required_only_where_it_has_a_wheel(monkeypatch, tag, system, wanted):
    monkeypatch.setattr(hatch_build, "platform_tags", lambda: [tag])
    project, metadata = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8")), {}
    config = project["tool"]["hatch"]["metadata"]["hooks"]["custom"]
    hatch_build.DependencyHook(str(ROOT), config).update(metadata)
    required = map(Requirement, metadata["dependencies"])
    names = {each.name for each in required if not each.marker or each.marker.evaluate(system)}
    assert ("pygraphviz" in names, "flask" in names) == (wanted, True)


@pytest.fixture
def no_graphviz(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)


@pytest.mark.parametrize("nodes", [1, 12, 900])
def test_without_graphviz_every_node_still_gets_its_own_place(no_graphviz, nodes):
    edges = [(node, node // 2) for node in range(1, nodes - 2)]
    points = lay_out(nodes, edges, layered=False)
    assert len(set(points)) == nodes
    assert points == lay_out(nodes, edges, layered=False)


def test_without_graphviz_only_dot_is_refused(no_graphviz):
    with pytest.raises(InputError, match="needs pygraphviz"):
        read_graph_file(b"digraph { a -> b }", "roads.dot")
    assert read_graph_file(b"from,to\na,b", "roads.csv").graph.nodes == ["a", "b"]


def test_a_registry_that_calls_scripts_text_is_not_asked(make_app, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    client = make_app().test_client()
    [script] = re.findall(r'<script[^>]* src="([^"]*)"', client.get("/graph").text)
    assert client.get(script).mimetype == "text/javascript"


def test_redirected_output_is_unicode_whatever_the_code_page():
    command = [sys.executable, "-m", "searchscope", "solve", "graph", "--example", "overestimate"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "S → A → G" in printed.decode()


def test_without_poll_there_are_fewer_connections_than_select_can_take(monkeypatch):
    monkeypatch.delattr("select.poll")
    assert connections.connection_limit() < 510


@pytest.mark.parametrize(("hard", "limit"), [(8192, 4000), (1024, 924)])
def test_a_low_limit_on_open_files_is_raised_as_far_as_it_may_be(hard, limit):
    code = (
        f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, {hard}))\n"
        "from searchscope.web.server.connections import connection_limit\n"
        "print(connection_limit(), r.getrlimit(r.RLIMIT_NOFILE)[0])"
    )
    told = subprocess.check_output([sys.executable, "-c", code]).split()
    assert list(map(int, told)) == [limit, limit + connections.SPARE_FILES]


def test_a_server_whose_loop_fails_says_so_and_does_not_exit_with_0():
    code = (
        "import waitress.wasyncore as loop; loop.loop = lambda **_: 1 / 0\n"
        "from searchscope.cli import main; main(['--no-browser', '--port', '0'])"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.returncode, "stopped by itself" in ran.stderr) == (1, True)


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "bridge100",
    ],
)
def test_sharing_prefers_a_real_adapter(make_app, monkeypatch, virtual):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in ((virtual, "192.0.2.1"), ("Intel(R) Wi-Fi 6 AX201", "192.0.2.7"))
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    network.open_to(app := make_app(), "0.0.0.0", 8000)
    assert app.config["SHARE_ADDRESS"] == "http://192.0.2.7:8000/"
