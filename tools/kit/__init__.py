"""Builds the kit: Python, its libraries and Searchscope, compiled and packed for a browser.

`searchscope publish` copies the kit into a site. A wheel holds one, so it publishes with no network
and no Node. A checkout builds its own, and rebuilds the part whose sources have changed.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from tools.kit.application import PACKAGED, pack_application, sources
from tools.kit.libraries import pack_libraries
from tools.npm import ROOT

__all__ = ["LIBRARIES", "PACKAGED", "build"]

LIBRARIES, KIT = ROOT / "build" / "libraries", ROOT / "build" / "kit"
_PINS = [ROOT / "package-lock.json", ROOT / "requirements-site.txt"]


def _refresh(folder: Path, inputs: Iterable[Path], fill: Callable[[Path], None]) -> None:
    """Fill a folder anew, unless it was last filled from the same inputs."""
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    stamp = folder / "fingerprint"
    if stamp.is_file() and stamp.read_text() == digest.hexdigest():
        return
    folder.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (draft := Path(scratch, folder.name)).mkdir()
        fill(draft)
        (draft / stamp.name).write_text(digest.hexdigest())
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def _assemble(kit: Path) -> None:
    shutil.copytree(LIBRARIES / "packed", kit, dirs_exist_ok=True)
    pack_application(LIBRARIES, kit)


def build() -> Path:
    recipe = [*_PINS, *Path(__file__).parent.glob("*.*")]
    _refresh(LIBRARIES, recipe, pack_libraries)
    _refresh(KIT, [*recipe, *sources().values()], _assemble)
    return KIT
