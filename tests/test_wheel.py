"""A built wheel holds all that the app shows."""

import json
import os
import subprocess
import sys
from zipfile import ZipFile

from hatchling.builders.hooks import custom
from hatchling.builders.wheel import WheelBuilder

import hatch_build
from searchscope.help import manual
from tests.servers import ROOT

VISIT = """
import json, sys
import searchscope, solver
from searchscope.app import create_app

client = create_app().test_client()
statuses = {path: client.get(path, follow_redirects=True).status_code for path in sys.argv[1:]}
print(json.dumps([searchscope.__file__, solver.__file__, statuses]))
"""


def test_a_wheel_serves_the_explorer_and_help_and_publishes(tmp_path, monkeypatch):
    # The checkout already has the browser's libraries, so the build needs no npm and no network.
    monkeypatch.setattr(hatch_build, "_install_libraries", lambda root: None)
    monkeypatch.setattr(custom, "load_plugin_from_script", lambda *_: hatch_build.VendorHook)
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    paths = ["/graph", "/help", "/help/glossary", "/help/term?key=g&lang=ja"]
    paths += ["/static/runner/graph.json", "/static/runner/any/app.bin"]
    paths += [f"/help/{each.name}" for each in manual.documents().values()]
    output = subprocess.check_output([sys.executable, "-c", VISIT, *paths], cwd=site)
    *packages, statuses = json.loads(output)
    assert all(package.startswith(str(site)) for package in packages)
    assert statuses == dict.fromkeys(paths, 200)

    # With no PATH there is no Node, and the wheel has no script that could download anything.
    command = [sys.executable, "-m", "searchscope", "publish", tmp_path / "published"]
    subprocess.run(command, cwd=site, env=os.environ | {"PATH": ""}, check=True)
    assert list(tmp_path.glob("published/static/site/python-*.bin"))
