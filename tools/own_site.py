"""A published site on a plain file server of its own, for a tool or a test."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

SUB_PATH = "courses/ai 101/search"


@dataclass
class FileHost:
    folder: Path
    origin: str = ""
    sent: list[tuple[float, Path]] = field(default_factory=list)
    """Each file whose content was sent, after the time at which it was asked for."""

    stop: Callable[[], None] = lambda: None

    @property
    def site_folder(self) -> Path:
        return self.folder / SUB_PATH

    @property
    def address(self) -> str:
        return f"{self.origin}/{SUB_PATH.replace(' ', '%20')}/"


class _Handler(SimpleHTTPRequestHandler):
    """Python's own file server, which compresses nothing and sends no header about caching."""

    def __init__(self, host: FileHost, *args: Any) -> None:
        self._host = host
        with suppress(ConnectionError):  # A browser may close in the middle of a download.
            super().__init__(*args, directory=host.folder)

    def log_request(self, code: int | str = "", size: int | str = "") -> None:
        if code == HTTPStatus.OK:
            path = Path(self.translate_path(self.path))
            self._host.sent.append((time.time(), path / "index.html" if path.is_dir() else path))

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[FileHost]:
    host = FileHost(folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, host)) as server:
        host.origin = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        with ExitStack() as running:
            running.callback(server.server_close)
            running.callback(server.shutdown)
            host.stop = running.close
            yield host


def publish(folder: Path, *options: str | Path) -> None:
    """Unless the options name a data folder, the site has no stored uploads."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "searchscope", "publish", "--data-dir", empty]
        subprocess.run([*command, *options, folder], check=True, stdout=subprocess.DEVNULL)


@contextmanager
def own_site(*options: str | Path) -> Iterator[FileHost]:
    with tempfile.TemporaryDirectory() as folder, hosting(Path(folder)) as host:
        publish(host.site_folder, *options)
        yield host
