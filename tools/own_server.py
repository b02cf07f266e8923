"""A server of its own on loopback, for a tool or a test."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import click
import psutil

from searchscope.web.services import MEGABYTE


@dataclass
class Server:
    process: psutil.Process
    port: int
    data: Path

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @contextmanager
    def open(self, path: str) -> Iterator[HTTPResponse]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET", path)
            with connection.getresponse() as response:
                yield response

    def get(self, path: str, status: int = 200) -> float:
        """How many seconds the whole answer took."""
        began = time.monotonic()
        with self.open(path) as response:
            response.read()
        expect(status, response, path)
        return time.monotonic() - began

    def megabytes(self) -> tuple[int, int]:
        """Resident memory: the server's own, and that of all its workers."""
        workers = 0
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                workers += child.memory_info().rss
        return self.process.memory_info().rss // MEGABYTE, workers // MEGABYTE


def expect(status: int, response: HTTPResponse, path: str) -> None:
    if response.status != status:
        raise click.ClickException(f"{path} gave {response.status}, not {status}.")


@contextmanager
def own_server() -> Iterator[Server]:
    command = [sys.executable, "-m", "searchscope", "--port", "0", "--no-browser", "--data-dir"]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen([*command, data], stdout=subprocess.PIPE, text=True) as process,
    ):
        try:
            assert process.stdout
            [port] = re.findall(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            yield Server(psutil.Process(process.pid), int(port), Path(data))
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
