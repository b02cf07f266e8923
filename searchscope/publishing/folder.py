"""Writes a site's files into a folder that may hold other files, and an older copy of the site."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from solver import InputError
from solver.text.messages import msg

LIST_OF_FILES = "searchscope-files.txt"
"""Names the files that were published, which are the only ones that may be replaced or removed."""


def _published_before(folder: Path) -> set[str]:
    listing = folder / LIST_OF_FILES
    names = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def _list(folder: Path, names: Iterable[str]) -> None:
    (folder / LIST_OF_FILES).write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # A folder that still holds something stays.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """The files are written in order, so put last the one that names the others."""
    try:
        before = _published_before(folder)
        for name in sorted(files.keys() - before):
            if (folder / name).exists():
                why = msg(
                    "“{path}” was not written by Searchscope, so nothing was changed. "
                    "Move it, or publish to another folder."
                )
                raise InputError("folder", why.using(path=folder / name))
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, before | files.keys())  # If this run is cut short, the next can tidy up.
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for name in before - files.keys():
            _remove(folder, name)
        _list(folder, files)
    except OSError as error:
        why = msg("“{path}” cannot be written: {reason}.", reason=error.strerror)
        raise InputError("folder", why.using(path=error.filename or folder)) from None
