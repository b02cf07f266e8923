"""What the page My code asks of the runner: to run or test a student's files, and draw a step."""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import outside

from searchscope.browser.runner import host
from searchscope.teaching import findings
from searchscope.teaching.findings import Finding
from searchscope.teaching.replay import ReplayFrame
from searchscope.templating import render
from solver import InputError, Run
from solver.family import prepare
from solver.own_search import TEST_OPTIONS, read_test_options
from solver.own_search.faults import NotLoaded
from solver.own_search.testing.tester import try_graphs
from solver.own_search.watching import watch
from solver.teaching.alternatives import describe_match

FOLDER = Path("/own-code")
_latest: list[Finding] = []


def _tell(news: dict[str, Any]) -> None:
    if "file" in news:
        outside.tell(json.dumps(news | {"file": news["file"] and Path(news["file"]).name}))


def _find(files: Mapping[str, str], find: Callable[[], Finding]) -> dict[str, object]:
    _latest.clear()
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    for name, text in files.items():
        (FOLDER / Path(name).name).write_text(text, "utf-8", "replace")
    try:
        finding = find()
    except NotLoaded as error:
        finding = Finding("wrong", error.message, output=error.output, place=error.place)
    except InputError as error:
        finding = Finding("wrong", error.message)
    _latest.append(finding)
    replay = finding.replay
    backdrop = replay and host().scene(replay.reference.problem).embedded_backdrop()
    return {
        "output": finding.output,
        "step": replay.opening_step if replay else "",
        "backdrop": render(backdrop.template, v=backdrop.values) if backdrop else "",
    }


def run(files: Mapping[str, str], code: str, kind: str, options: dict[str, str]) -> object:
    def find() -> Finding:
        reference = Run.of(prepare(kind, options))
        return findings.of_a_run(watch(f"{FOLDER}/{code}", reference, options, _tell), reference)

    return _find(files, find)


def test(files: Mapping[str, str], code: str, options: dict[str, str]) -> object:
    def find() -> Finding:
        judge, estimates = read_test_options({o.name: options.get(o.name) for o in TEST_OPTIONS})
        return findings.of_a_test(try_graphs(f"{FOLDER}/{code}", judge, estimates, _tell), judge)

    return _find(files, find)


def frame(step: int, beside: bool) -> str:
    [finding] = _latest
    shown = finding.replay and ReplayFrame(finding.replay, step, host())
    values = {"finding": finding, "frame": shown, "describe_match": describe_match}
    return render("own_search/frame.html", beside=beside, **values)
