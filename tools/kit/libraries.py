"""Installs Pyodide, Graphviz and the wheels, then compiles and packs them."""

import gzip
import io
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from searchscope.packing.archive import QUICK, archive
from tools import npm
from tools.kit.licences import licences
from tools.kit.pyodide import files_in, precompile

# MarkupSafe has no pure wheel. Any of its wheels serves, since its extension is optional.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_PYTHON = "3.14"
_RARE_IN_STDLIB = (
    "_pydatetime _pyio _pyrepl argparse bdb cProfile cmd compileall configparser dbm doctest "
    "ftplib imaplib mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib "
    "profile pstats pyclbr pydoc shelve smtplib sqlite3 tabnanny tarfile tomllib trace unittest "
    "wave xmlrpc zipapp"
)
_ON_DEMAND = {
    "stdlib-extras": _RARE_IN_STDLIB.split(),
    "workbooks": ["openpyxl", "et_xmlfile"],
    "networkx": ["networkx"],
    "numpy-extras": ["numpy.fft", "numpy.polynomial", "numpy.testing"],
    "numpy-random": ["numpy.random"],
}
"""The parts that a browser fetches only when one of their packages is imported."""
_UNUSED_FOLDERS = {"tests", "f2py", "include", "_examples", "_pyinstaller"}
_UNUSED_SUFFIXES = (".pyi", ".pxd", ".pyx", ".a", ".c", "-linux-gnu.so")


def _download_wheels(folder: Path) -> list[Path]:
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
    options += [f"--python-version={_PYTHON}", *(f"--platform={each}" for each in _PLATFORMS)]
    pins = npm.ROOT / "requirements-site.txt"
    command = [sys.executable, "-m", "pip", "download", *options]
    subprocess.run([*command, "--requirement", pins, "--dest", folder], check=True)
    return sorted(folder.glob("*.whl"))


def _is_used(name: str) -> bool:
    folders = PurePosixPath(name).parts[:-1]
    is_metadata = ".dist-info/" in name
    return not (is_metadata or _UNUSED_FOLDERS & set(folders) or name.endswith(_UNUSED_SUFFIXES))


def _part_of(name: str) -> str:
    for part, packages in _ON_DEMAND.items():
        if any(name.replace("/", ".").startswith(f"{package}.") for package in packages):
            return part
    return "libraries"


def _stored_zip(files: dict[str, bytes]) -> bytes:
    """Uncompressed, because gzip does better on the whole, and a browser undoes it natively."""
    with ZipFile(data := io.BytesIO(), "w") as zipped:
        for name, content in files.items():
            zipped.writestr(ZipInfo(name), content)
    return data.getvalue()


def pack_libraries(folder: Path, *, compiled: bool) -> None:
    """Leaves the parts in `packed`, and what compiling the application needs beside that."""
    print("Installing and packing Pyodide and its libraries. This is done once.", file=sys.stderr)
    level = 9 if compiled else QUICK
    modules = npm.install(folder, for_a_site=True)
    unpacked, packed = folder / "lib", folder / "packed"
    packed.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        wheels, stdlib = _download_wheels(Path(scratch)), Path(scratch, "stdlib")
        for wheel in wheels:
            with ZipFile(wheel) as zipped:
                zipped.extractall(unpacked, [name for name in zipped.namelist() if _is_used(name)])
        shutil.unpack_archive(modules / "pyodide" / "python_stdlib.zip", stdlib)
        if compiled:
            precompile(folder, "libraries", {"/stdlib": stdlib, "/libraries": unpacked})
        for path in list(stdlib.iterdir()):
            if path.stem in _ON_DEMAND["stdlib-extras"]:
                shutil.move(path, unpacked)
        (packed / "licences.txt").write_text(licences(modules, wheels), "utf-8")
        whole_files = {
            "stdlib": _stored_zip(files_in(stdlib)),
            "python": (modules / "pyodide" / "pyodide.asm.wasm").read_bytes(),
            "python-glue": (modules / "pyodide" / "pyodide.asm.mjs").read_bytes(),
            "pyodide": (modules / "pyodide" / "pyodide.mjs").read_bytes(),
            "graphviz": (modules / "@viz-js" / "viz" / "dist" / "viz.js").read_bytes(),
        }
    for part, data in whole_files.items():
        (packed / f"{part}.bin").write_bytes(gzip.compress(data, level, mtime=0))
    parts: dict[str, dict[str, bytes]] = defaultdict(dict)
    for name, data in files_in(unpacked).items():
        parts[_part_of(name)][f"/libraries/{name}"] = data
    for part, files in parts.items():
        (packed / f"{part}.bin").write_bytes(archive(files, level))
    lock = json.loads((modules / "pyodide" / "pyodide-lock.json").read_bytes())
    contents = {
        "lock": {"info": lock["info"], "packages": {}},
        "packages": sorted({path.stem for path in unpacked.iterdir()}),
        "on_demand": {name: part for part, names in _ON_DEMAND.items() for name in names},
    }
    (packed / "contents.json").write_text(json.dumps(contents), "utf-8")
