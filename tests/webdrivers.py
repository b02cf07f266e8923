"""Drives the system's Firefox and WebKitGTK, which Playwright cannot, by WebDriver commands."""

import json
import os
import signal
import socket
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.servers import GIVE_UP_SECONDS, free_ports, listening, poll


@contextmanager
def _running(command, port, **settings):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = os.environ | settings
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            assert poll(lambda: listening(port))
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Browser:
    def __init__(self, send):
        """`send` takes a command by its Marionette name and by its HTTP path, and its values."""
        self._send = send

    def visit(self, url):
        self._send("Navigate", "/url", url=url)

    def back(self):
        self._send("Back", "/back")

    def evaluate(self, expression):
        return self._send("ExecuteScript", "/execute/sync", script=f"return {expression}", args=[])

    def _find(self, css):
        [element] = self._send("FindElement", "/element", using="css selector", value=css).values()
        return element

    def click(self, css):
        element = self._find(css)
        self._send("ElementClick", f"/element/{element}/click", id=element)

    def type(self, css, text):
        element = self._find(css)
        self._send("ElementSendKeys", f"/element/{element}/value", id=element, text=text)

    def shows(self, text):
        loaded = "document.readyState === 'complete' ? document.body?.innerText ?? '' : ''"
        return poll(lambda: text in self.evaluate(loaded))


@contextmanager
def firefox(folder):
    [port] = free_ports(1)
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        _running(command, port, HOME=str(folder)),
        socket.create_connection(("127.0.0.1", port), GIVE_UP_SECONDS) as line,
        line.makefile("rb") as replies,
    ):

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(name, _, **values):
            message = json.dumps([0, 1, f"WebDriver:{name}", values]).encode()
            line.sendall(b"%d:%b" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()  # The greeting.
        send("NewSession", "")
        send("SetWindowRect", "", width=1366, height=850)
        yield Browser(send)


@contextmanager
def webkit(folder):
    [port] = free_ports(1)
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]

    def post(path, values):
        with closing(HTTPConnection("127.0.0.1", port, timeout=GIVE_UP_SECONDS)) as connection:
            connection.request("POST", path, json.dumps(values))
            with connection.getresponse() as response:
                result = json.load(response)["value"]
        assert response.status == 200, result
        return result

    with _running(command, port, HOME=str(folder), TMPDIR=str(folder)):
        session = "/session/" + post("/session", {"capabilities": {}})["sessionId"]
        post(f"{session}/window/rect", {"width": 1366, "height": 850})
        yield Browser(lambda _, path, **values: post(session + path, values))
