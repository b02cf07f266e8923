"""The options that name a user's file or stored upload, and the reading and decoding of files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import webencodings

from solver.errors import InputError
from solver.memory import limit
from solver.options import Option, OptionName, Switch, Text, Whole
from solver.text.messages import excerpt, msg

MAX_BYTES = limit(50_000_000, in_a_browser=10_000_000)

FILE = Text("file", msg("File"), msg("A file to read. A page takes an upload instead."))
ENCODING = Text(
    "encoding",
    msg("Encoding"),
    msg("The file's encoding, such as shift_jis or windows-1252."),
    "utf-8",
    longest=40,
)
SHEET = Text(
    "sheet", msg("Sheet"), msg("A workbook's sheet, by name or by number from 1."), longest=100
)
HEADER = Switch(
    "header", msg("Header"), msg("Whether a table's first row names its columns."), None
)
FROM_COLUMN = Text(
    "from_column",
    msg("From column"),
    msg("The column that edges leave, by heading or by number from 1."),
    longest=200,
)
TO_COLUMN = Text(
    "to_column",
    msg("To column"),
    msg("The column that edges enter, by heading or by number from 1."),
    longest=200,
)
ESTIMATES_FILE = Text(
    "estimates_file", msg("Estimates"), msg("A second file, with each node and its h.")
)
NUMBER = Whole(
    "number", msg("Number"), msg("Which one of a file's collection, from 1."), low=1, high=10**7
)
PATHS = (FILE, ESTIMATES_FILE)
"""These options name files on the server, so a URL must never be allowed to set them."""
FOR_TABLES = (HEADER, FROM_COLUMN, TO_COLUMN)
FOR_FILES = (*PATHS, ENCODING, SHEET, *FOR_TABLES, NUMBER)
STORED = Text("stored", msg("Stored"), msg("The key of a stored upload."), longest=64)
_SOURCES = {
    "example": msg("Example"),
    "text": msg("typed text"),
    "file": FILE.label,
    "stored": STORED.label,
}

TOO_LARGE = msg("The file is over the limit of {megabytes} MB.", megabytes=MAX_BYTES // 10**6)


def source_given(values: Mapping[str, object]) -> str | None:
    """The one option, if any, that says where the problem comes from."""
    given = [name for name in _SOURCES if name in values]
    if len(given) > 1:
        first, second = (OptionName(name, _SOURCES[name]) for name in given[:2])
        why = msg("Give {first} or {second}, not both.", first=first, second=second)
        raise InputError(given[0], why)
    return given[0] if given else None


def refuse_without_a_file(values: Mapping[str, object], *options: Option) -> None:
    for option in options:
        if option.name in values and FILE.name not in values:
            why = msg("{option} applies only to a file.", option=option.named)
            raise InputError(option.name, why)


def read_file(path: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        why = msg("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
        raise InputError("file", why) from None
    if len(data) > MAX_BYTES:
        raise InputError("file", TOO_LARGE)
    return data


def read_text(values: Mapping[str, Any], longest: int) -> str:
    """The text of the file that some options name."""
    text = decode(read_file(values[FILE.name]), values.get(ENCODING.name))
    if len(text) > longest:
        why = msg("The file is over the limit of {most:,} characters.", most=longest)
        raise InputError(FILE.name, why)
    return text


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode a file, and normalise its line endings. A byte-order mark overrides `encoding`."""
    try:
        text, _ = webencodings.decode(data, encoding or "utf-8", errors="strict")
    except LookupError:
        why = msg("There is no encoding “{name}”. Try shift_jis or windows-1252.")
        raise InputError("encoding", why.using(name=excerpt(encoding or ""))) from None
    except UnicodeDecodeError as error:
        if encoding:
            why = msg("Line {line} of the file is not {name}. Choose another encoding.")
        else:
            why = msg(
                "The file is not Unicode (see line {line}). Choose its encoding: Excel saves "
                "shift_jis in Japan, and windows-1252 in Western countries."
            )
        line = len(error.object[: error.start + 1].splitlines())
        raise InputError("encoding", why.using(line=line, name=encoding)) from None
    return re.sub(r"\r\n?", "\n", text)
