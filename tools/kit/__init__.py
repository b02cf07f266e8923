"""Builds the kit: Python, its libraries and Searchscope, compiled and packed for a browser.

`searchscope publish` copies the kit into a site. A wheel holds one, so it publishes with no network
and no Node. A checkout builds its own, and rebuilds the part whose sources have changed.

A server sends the same parts to the runner. So installing a checkout fetches the libraries, but
leaves compiling them, which is slow, to the first build of the kit.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from searchscope.packing.kit import KIT, LIBRARIES
from searchscope.packing.sources import PACKAGED, sources
from tools.kit.application import pack_application
from tools.kit.libraries import pack_libraries
from tools.npm import ROOT

__all__ = ["LIBRARIES", "PACKAGED", "build", "fetch_libraries"]

_PINS = [ROOT / "package-lock.json", ROOT / "requirements-site.txt"]
_RECIPE = [*_PINS, *Path(__file__).parent.glob("*.*")]
_STAMP = "fingerprint"


def _fingerprint(inputs: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def _is_from(folder: Path, fingerprint: str) -> bool:
    return (folder / _STAMP).is_file() and (folder / _STAMP).read_text() == fingerprint


def _refresh(folder: Path, fingerprint: str, fill: Callable[[Path], None]) -> None:
    """Fill a folder anew, unless it was last filled from the same inputs."""
    if _is_from(folder, fingerprint):
        return
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (draft := Path(scratch, folder.name)).mkdir()
        fill(draft)
        (draft / _STAMP).write_text(fingerprint)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def _assemble(kit: Path) -> None:
    shutil.copytree(LIBRARIES / "packed", kit, dirs_exist_ok=True)
    pack_application(LIBRARIES, kit)


def fetch_libraries() -> None:
    """Pack the libraries as sources, unless they are already there compiled."""
    if not _is_from(LIBRARIES, fingerprint := _fingerprint(_RECIPE)):
        _refresh(LIBRARIES, f"{fingerprint} as sources", partial(pack_libraries, compiled=False))


def build() -> Path:
    _refresh(LIBRARIES, _fingerprint(_RECIPE), partial(pack_libraries, compiled=True))
    _refresh(KIT, _fingerprint([*_RECIPE, *sources(PACKAGED).values()]), _assemble)
    return KIT
