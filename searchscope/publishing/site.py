"""The files of a site."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import PurePosixPath

from flask import Flask

from searchscope.app import create_app
from searchscope.assets import EDITOR, build_assets, bundle
from searchscope.packing.archive import archive
from searchscope.packing.kit import AT_START, Kit
from searchscope.publishing.course import Course
from searchscope.publishing.wording import wording
from searchscope.templating import render
from searchscope.web.routes.lessons import mistakes_in
from searchscope.web.site import SCRIPT_ROOT, Site
from solver.formats.store import key_of
from solver.languages import LANGUAGE
from solver.text.messages import Message, msg


@contextmanager
def _app_for(course: Course) -> Iterator[Flask]:
    # With TESTING, an error in a user's problem is raised, and not published as the home page.
    config = {"SITE": Site(""), "TRUSTED_HOSTS": None, "DATA_DIR": course.uploads, "TESTING": True}
    with closing((app := create_app(config)).extensions["searchscope"]):
        yield app


def _home_pages(course: Course) -> dict[str, bytes]:
    """The home page needs no Python in the browser, because it is drawn here."""
    with _app_for(course) as app:
        get = partial(app.test_client().get, environ_overrides={"SCRIPT_NAME": SCRIPT_ROOT})
        return {code: get(f"/?lang={code}").data for code in LANGUAGE.choices}


def lesson_mistakes(course: Course) -> list[Message]:
    """What students would otherwise be the first to see."""
    if not course.lessons:
        return []
    if not course.lesson_files():
        return [msg("“{path}” has no lessons. A lesson is a .md file.", path=course.lessons)]
    with _app_for(course) as app, app.test_request_context():
        return mistakes_in(course.lessons)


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
    # The editor is kept once it has been used. The worker keeps the parts, as it downloads them.
    editor = f"static/v/{version}/{EDITOR}"
    for_offline = ["index.html", *(name for name in files if name != editor)]

    uploads = {
        path.name: archive({f"/course/uploads/{path.name}": path.read_bytes()})
        for path in course.stored_files()
    }
    parts = {**kit.parts, "course": archive(course.files()), **uploads}
    for_python = {
        "parts": {name: [add(f"{name}.bin", data), len(data)] for name, data in parts.items()},
        "at_start": AT_START,
        "lock": kit.lock,
        "on_demand": kit.on_demand,
        "problems": course.problem_paths(),
        "uploads": list(uploads),
        "version": version,
    }
    settings = {"python": for_python, "worker": worker, "homes": homes, "wording": wording()}
    index = render("site.html", settings=settings, script=page, assets=f"static/v/{version}")
    lists = json.dumps(
        {"needed": for_offline, "optional": [editor], "current": ["index.html", *files]}
    )
    return files | {
        "licences.txt": kit.licences,
        "service-worker.js": f"const FILES = {lists};\n{bundle('site/offline')}".encode(),
        "index.html": index.encode(),
    }
