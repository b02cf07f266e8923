"""Two copies of the app behind nginx, set up by the very text of docs/host/nginx.md."""

import gzip
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sysconfig
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPSConnection
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from searchscope.web.server.connections import connection_limit
from tests.servers import GIVE_UP_SECONDS, ROOT, free_ports, listening, poll

pytestmark = pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl"
)

HOST = "search.example.edu"
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
include limits.conf;
http {
    log_format copy $upstream_addr;
    access_log copies.log copy;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


def documented(language, changes):
    manual = (ROOT / "docs" / "host" / "nginx.md").read_text(encoding="utf-8")
    [block] = re.findall(f"```{language}\n(.*?)```", manual, re.DOTALL)
    return re.sub("|".join(changes), lambda found: str(changes[found[0]]), block)


class Site:
    def __init__(self, folder, port):
        self.folder, self.port = folder, port

    @contextmanager
    def open(self, path, body=None, headers=None):
        trust = ssl.create_default_context(cafile=self.folder / "cert.pem")
        link = HTTPSConnection("127.0.0.1", self.port, timeout=GIVE_UP_SECONDS, context=trust)
        with closing(link):
            link.request("POST" if body else "GET", path, body, {"Host": HOST, **(headers or {})})
            with link.getresponse() as response:
                yield response

    def read(self, path, body=None, headers=None):
        with self.open(path, body, headers) as response:
            assert response.status == 200
            return response.read().decode()

    def copies(self):
        """Which copy answered each request so far."""
        self.read("/healthz")  # The request before this one is now in the log.
        return (self.folder / "copies.log").read_text().split()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    front, *copies = ports = free_ports(3)
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    changes = {"443": f"127.0.0.1:{front}", "8001": copies[0], "8002": copies[1]}
    changes["/etc/ssl/searchscope"] = folder
    (folder / "site.conf").write_text(documented("nginx", changes))
    (folder / "limits.conf").write_text(documented("conf", changes))
    (folder / "nginx.conf").write_text(AROUND)
    commands = [
        ["sh", "-c", documented("sh", {"8001": port, "/var/lib/searchscope": folder / "data"})]
        for port in copies
    ]
    commands.append(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    path = {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    with ExitStack() as started:
        for command in commands:
            process = subprocess.Popen(command, cwd=ROOT, env=os.environ | path)
            started.callback(started.enter_context(process).terminate)
        assert poll(lambda: all(map(listening, ports)))
        yield Site(folder, front)


def chain(length):
    return "\n".join(f"node{n} -- node{n + 1} 1" for n in range(length))


def upload(text, **fields):
    with closing(FileStorage(filename="roads.txt")) as file:
        file.stream.write(text.encode())
        file.stream.seek(0)
        boundary, body = encode_multipart({"file": file, **fields})
    return body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}


def test_the_copies_serve_one_runs_steps_in_turn_and_draw_them_alike(site):
    before = len(site.copies())
    for step in range(7):
        first, second = (site.read(f"/graph/frame?step={step}") for _ in range(2))
        assert first == second
        assert f'data-at="{step}"' in first
    answered = site.copies()[before:]
    assert len(set(answered)) == 2
    assert all(map(str.__ne__, answered, answered[1:]))


def test_a_hall_of_idle_browsers_keeps_nobody_out(site):
    connection_limit()  # This test needs as many open files as a server does.
    trust = ssl.create_default_context(cafile=site.folder / "cert.pem")
    with ExitStack() as idle:
        for _ in range(1800):
            line = socket.create_connection(("127.0.0.1", site.port), GIVE_UP_SECONDS)
            idle.enter_context(trust.wrap_socket(line, server_hostname="127.0.0.1"))
        with site.open("/graph", headers={"Accept-Encoding": "gzip"}) as response:
            assert b"Step 0 of 6" in gzip.decompress(response.read())


def test_a_stream_plays_through(site):
    with site.open("/graph/stream?speed=0.1") as stream:
        assert 'data-at="0"' in b"".join(iter(stream.readline, b"\n")).decode()
    steps = re.findall(r'data-at="(\d+)"', site.read("/graph/stream?speed=30"))
    assert steps == list("0123456")


def test_a_large_upload_to_one_copy_is_known_to_both(site):
    text = chain(2000) + "\n" * 1_100_000  # More than nginx takes by default.
    found = json.loads(site.read("/api/upload", *upload(text, start="node0", goal="node9")))
    assert "stored" in found["options"]
    assert [json.loads(site.read("/api" + found["url"]))["cost"] for _ in range(2)] == [9, 9]


def test_a_small_upload_comes_back_as_a_long_link(site):
    with site.open("/open", *upload(chain(220), keep="on")) as response:
        assert response.status == 204
        assert len(response.headers["HX-Redirect"]) > 4096


def test_a_link_may_hold_a_whole_graph(site):
    query = urlencode({"text": chain(2500), "start": "node0", "goal": "node9"})
    assert json.loads(site.read(f"/api/graph?{query}"))["cost"] == 9


def test_share_gives_the_public_address_and_other_names_are_refused(site):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"https://{HOST}"}
    assert f"https://{HOST}/graph" in site.read("/share", "page=/graph", form)
    with site.open("/graph", headers={"Host": "other.example.edu"}) as response:
        assert response.status == 400
