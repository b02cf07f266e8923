"""Content-addressed storage for problems that are too large for a URL."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar
from uuid import uuid4

from platformdirs import user_data_path

from solver.errors import InputError
from solver.text.messages import Message, excerpt, msg

VERSION = 1
MEGABYTES = 2000
KEY_LENGTH = 32


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the whole file or none of it, even if the disk fills or the power fails."""
    draft = path.with_name(f"{uuid4().hex}.draft")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def key_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:KEY_LENGTH]


_refusal = partial(InputError, "stored")


@dataclass(frozen=True)
class Store:
    folder: Path
    megabytes: float = MEGABYTES

    missing: ClassVar[Message] = msg("This server does not hold that upload. Upload it again.")

    @classmethod
    def at(cls, folder: str | Path | None = None, megabytes: float = MEGABYTES) -> "Store":
        default = os.environ.get("SEARCHSCOPE_DATA_DIR") or user_data_path("searchscope", False)
        return cls(Path(folder or default), megabytes)

    def save(self, kind: str, document: Mapping[str, Any]) -> str:
        """Save a problem's document and return its key. Saving again repairs a damaged copy."""
        stamped = {"version": VERSION, "problem": kind, **document}
        data = json.dumps(stamped, separators=(",", ":")).encode()
        self.write(f"{key_of(data)}.json", data)
        return key_of(data)

    def write(self, name: str, data: bytes) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            files = {file.name: file.stat().st_size for file in self.folder.glob("*.json")}
            if name not in files and sum(files.values()) + len(data) > self.megabytes * 10**6:
                why = msg("The store is full ({megabytes:,} MB), so this was not saved.")
                raise InputError("file", why.using(megabytes=self.megabytes))
            write_atomically(self.folder / name, data)
        except OSError as error:
            why = msg("This could not be saved: {cause}.", cause=error.strerror)
            raise InputError("file", why) from None

    def file(self, name: str) -> Path:
        """Where to read a file. A store that keeps some elsewhere fetches them here."""
        return self.folder / name

    def _path(self, key: str) -> Path:
        if not re.fullmatch(f"[0-9a-f]{{{KEY_LENGTH}}}", key):
            raise _refusal(msg("“{key}” is not the key of an upload.", key=excerpt(key)))
        return self.file(f"{key}.json")

    def modified(self, key: str) -> int:
        """When an upload was last written, or 0 if `load` would find none."""
        try:
            return self._path(key).stat().st_mtime_ns
        except OSError:
            return 0

    def load(self, kind: str, key: str) -> dict[str, Any]:
        try:
            data = self._path(key).read_bytes()
        except FileNotFoundError:
            raise _refusal(self.missing) from None
        except OSError as error:
            why = msg("The upload cannot be read: {cause}.", cause=error.strerror)
            raise _refusal(why) from None
        if key_of(data) != key:
            raise _refusal(msg("The stored file is damaged. Upload it again to repair this link."))
        document: dict[str, Any] = json.loads(data)
        if document["version"] > VERSION:
            raise _refusal(msg("A newer Searchscope stored this. Upgrade to open it."))
        if document["problem"] != kind:
            raise _refusal(msg("That upload is another kind of problem."))
        return document

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Make this the store that the `stored` option refers to."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)


_in_use: ContextVar[Store | None] = ContextVar("store", default=None)


def current_store() -> Store:
    return _in_use.get() or Store.at()
