"""Writes docs/options.md from the options' declarations."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from searchscope.cli.crossings import CROSSINGS_OPTIONS
from searchscope.cli.export import OUTPUT
from searchscope.editor.gestures import GESTURE
from searchscope.explorer.view import VIEW_OPTIONS
from searchscope.exports.formats import EXPORT_OPTIONS
from searchscope.uploads import READ_AS
from searchscope.web.preferences import PREFERENCES
from searchscope.web.routes.lessons import STOP
from searchscope.web.routes.problems.editor import CANVAS
from searchscope.web.routes.problems.pick import CLICK
from searchscope.web.routes.share import PAGE
from solver.options import Option, spell
from solver.path_search import SEARCH_OPTIONS
from solver.problems import PROBLEMS
from solver.registry import modules_of
from solver.teaching import worksheets
from solver.teaching.marking import FOR_MARKING
from solver.teaching.orders import ANSWER

TARGET = Path(__file__).parent.parent / "docs" / "options.md"

INTRODUCTION = """# Options

`make reference` writes this page from the declarations in the code.

An option has one name everywhere: `max_steps=9` in a URL and in Python, `--max-steps 9` on the
command line. A blank value counts as not given. An unknown option is refused with the nearest
known name, and a value out of range is refused before any work is done.
"""


def _section(title: str, options: Iterable[Option]) -> str:
    rows = [f"| `{o.name}` | {o.accepts()} | {spell(o.default)} | {o.help} |" for o in options]
    head = [f"## {title}", "", "| Option | Values | Default | Meaning |", "|---|---|---|---|"]
    return "\n".join([*head, *rows, ""])


def sections() -> dict[str, Sequence[Option]]:
    """Every declared option, under the heading that it is listed by."""
    tools = [
        module.TOOL for module in modules_of("searchscope.web.routes") if hasattr(module, "TOOL")
    ]
    return {
        **{f"`{kind}`": problem.options for kind, problem in PROBLEMS.items()},
        "Every search": SEARCH_OPTIONS,
        "Pages only": VIEW_OPTIONS,
        "Any address": PREFERENCES,
        **{f"The {tool.title} page": tool.options for tool in tools if tool.options},
        # These two pages take any text, so as to keep it in its box, and then check it by these.
        "The Check my order page": (ANSWER,),
        "The Export page": EXPORT_OPTIONS,
        "Worksheets": worksheets.OPTIONS,
        "Marking a class": FOR_MARKING,
        "Opening a file": (READ_AS,),
        "A lesson": (STOP,),
        "`searchscope export`": (OUTPUT,),
        "`searchscope crossings`": CROSSINGS_OPTIONS,
        "The editor's changes": (*GESTURE, *CANVAS),
        "A click on a street map": CLICK,
        "Sharing a link": (PAGE,),
    }


def reference() -> str:
    return "\n".join([INTRODUCTION, *(_section(*each) for each in sections().items())])


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8")
