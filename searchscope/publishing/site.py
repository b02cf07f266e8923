"""The files of a site."""

import json
from contextlib import closing
from pathlib import PurePosixPath

from searchscope.app import create_app
from searchscope.assets import build_assets, bundle
from searchscope.publishing.archive import archive
from searchscope.publishing.course import Course
from searchscope.publishing.kit import Kit
from searchscope.publishing.wording import wording
from searchscope.templating import render
from searchscope.web.site import SCRIPT_ROOT, Site
from solver.formats.store import key_of
from solver.languages import LANGUAGE

AT_START = ("pyodide", "python-glue", "python", "stdlib", "libraries", "app", "course")
"""The parts without which no page can be answered."""


def _home_pages(course: Course) -> dict[str, bytes]:
    """The home page needs no Python in the browser, because it is drawn here."""
    app = create_app({"SITE": Site(""), "TRUSTED_HOSTS": None, "DATA_DIR": course.uploads})
    app.testing = True  # Raise an error in a user's problem, instead of publishing its page.
    with closing(app.extensions["searchscope"]):
        get, root = app.test_client().get, {"SCRIPT_NAME": SCRIPT_ROOT}
        return {
            code: get(f"/?lang={code}", environ_overrides=root).data for code in LANGUAGE.choices
        }


def site_files(kit: Kit, course: Course) -> dict[str, bytes]:
    """By their paths in the site. index.html is last."""
    version, assets = build_assets()
    files = {f"static/v/{version}/{name}": asset.data for name, asset in assets.items()}

    def add(name: str, data: bytes) -> str:
        """A file's name has its hash, so that no cache can mix two versions of a site."""
        path = PurePosixPath("static/site", name)
        files[hashed := str(path.with_stem(f"{path.stem}-{key_of(data)[:12]}"))] = data
        return hashed

    homes = {code: add(f"home-{code}.html", html) for code, html in _home_pages(course).items()}
    page, worker = (
        add(f"{name}.js", bundle(f"site/{name}").encode()) for name in ("page", "worker")
    )
    for_offline = ["index.html", *files]  # The worker keeps the parts, as it downloads them.

    uploads = {
        path.name: archive({f"/course/uploads/{path.name}": path.read_bytes()})
        for path in course.stored_files()
    }
    parts = {**kit.parts, "course": archive(course.files(kit.packages)), **uploads}
    for_python = {
        "parts": {name: [add(f"{name}.bin", data), len(data)] for name, data in parts.items()},
        "at_start": AT_START,
        "lock": kit.lock,
        "on_demand": kit.on_demand,
        "problems": course.problem_paths(),
        "uploads": list(uploads),
    }
    settings = {"python": for_python, "worker": worker, "homes": homes, "wording": wording()}
    index = render("site.html", settings=settings, script=page, assets=f"static/v/{version}")
    lists = json.dumps({"needed": for_offline, "current": ["index.html", *files]})
    return files | {
        "licences.txt": kit.licences,
        "service-worker.js": f"const FILES = {lists};\n{bundle('site/offline')}".encode(),
        "index.html": index.encode(),
    }
