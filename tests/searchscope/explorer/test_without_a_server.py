"""Frames and exports are drawn where there is no Flask and no process pool, as in a notebook."""

import subprocess
import sys

import pytest

from searchscope.explorer.frame import frame_of
from searchscope.explorer.host import Host
from searchscope.explorer.view import ViewOptions
from searchscope.templating import render
from solver import solve
from solver.problems import PROBLEMS

EXPORT_WITHOUT_SERVER_LIBRARIES = """
import sys
sys.modules.update(dict.fromkeys(["flask", "werkzeug", "waitress", "pebble"]))
from searchscope.cli import main
main(["export", "graph", "--text", "S -> G\\nstart = S\\ngoal = G", "--format", "slides"])
"""


@pytest.mark.parametrize("panel", ["code", "tree", "states"])
@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_frame_is_the_same_as_the_servers(client, kind, panel):
    frame = frame_of(solve(kind), ViewOptions(step=3, panel=panel), Host())
    client.get(f"/api/{kind}")  # Waits until the server has finished the run.
    served = client.get(f"/{kind}/frame?step=3&panel={panel}").text
    assert render(frame.template, frame=frame) == served


def test_the_export_command_imports_no_server_library():
    command = [sys.executable, "-c", EXPORT_WITHOUT_SERVER_LIBRARIES]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    assert "Step 2 of 2" in ran.stdout
