"""What every Python of a site does first, whether it answers requests or is a helper."""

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
    """`settings` is the JSON that `searchscope publish` wrote."""
    given = json.loads(settings)
    sys.meta_path.insert(0, FetchOnImport(given["on_demand"]))
    graphviz.substitute = Viz()
    for file in given["problems"]:
        await patiently(partial(load_problems, Path(file)))
