"""What every Python in a browser does first: a site's own, a helper, or the runner."""

import json
import sys
from functools import partial
from pathlib import Path

from searchscope.browser.parts import FetchOnImport
from searchscope.browser.viz import Viz
from searchscope.browser.waiting import patiently
from solver.formats import graphviz
from solver.user_code.loading import load_problems


async def set_up(settings: str) -> None:
    """`settings` is the JSON that `searchscope publish` wrote, or that a server sent."""
    given = json.loads(settings)
    sys.meta_path.insert(0, FetchOnImport(given["on_demand"]))
    graphviz.substitute = Viz()
    for file in given["problems"]:
        await patiently(partial(load_problems, Path(file)))
