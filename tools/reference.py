"""Writes docs/options.md from the options' declarations."""

from collections.abc import Iterable
from pathlib import Path

from searchscope.preferences import PREFERENCES
from searchscope.view import VIEW_OPTIONS
from solver.options import Option, spell
from solver.problems import PROBLEMS
from solver.search import SEARCH_OPTIONS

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


def reference() -> str:
    sections = [_section(f"`{kind}`", problem.options) for kind, problem in PROBLEMS.items()]
    sections += [_section("Every search", SEARCH_OPTIONS), _section("Pages only", VIEW_OPTIONS)]
    sections.append(_section("Any address", PREFERENCES))
    return "\n".join([INTRODUCTION, *sections])


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8")
