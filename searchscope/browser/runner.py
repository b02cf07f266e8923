"""The runner: a Python of its own, which a page calls and may end at any moment.

static/runner.js is the page's side. What is written here stays in the worker's memory.
"""

import importlib
import json
import os
import traceback
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from searchscope.browser.parts import need
from searchscope.browser.store import BrowserStore, RemoteStore
from searchscope.browser.waiting import patiently
from searchscope.explorer.host import Host
from searchscope.runtime.errors import Unavailable
from solver import InputError, speaking
from solver.text.messages import msg
from solver.user_code.loading import load_problems

_settings: dict[str, Any] = {}


@cache
def host() -> Host:
    """It does all work in place, and its store has the uploads."""
    folder = Path(os.environ["SEARCHSCOPE_DATA_DIR"])
    if "server_store" in _settings:
        return Host(RemoteStore(folder))
    return Host(BrowserStore(folder, published=frozenset(_settings["uploads"])))


def _functions() -> ModuleType:
    """What the page may call. It is imported late, because it imports this module."""
    return importlib.import_module("searchscope.browser.own_search")


async def start(settings: str) -> str | None:
    """Gives the reason if a teacher's problem does not load."""
    _settings.update(json.loads(settings))
    # Waiting for a part starts a call again, so get now the one that most pictures need.
    await patiently(partial(need, "graphviz"))
    with speaking(_settings["language"]):
        try:
            for file in _settings["problems"]:
                await patiently(partial(load_problems, Path(file)))
        except InputError as error:
            return str(msg("Your browser cannot load this problem. {cause}", cause=error.message))
    await patiently(_functions)
    return None


async def call(name: str, arguments: str) -> str:
    """Gives JSON: the function's `result`, or the `cause` and `detail` of a failure."""
    with speaking(_settings["language"]), host().store.in_use():
        try:
            function = getattr(_functions(), name)
            result = await patiently(lambda: function(**json.loads(arguments)))
            return json.dumps({"result": result}, allow_nan=False)
        except Unavailable as error:
            return json.dumps({"cause": "download", "detail": str(error.message)})
        except BaseException as error:  # SystemExit would end the event loop, with no answer.
            traceback.print_exc()
            return json.dumps({"cause": "crashed", "detail": repr(error)})
