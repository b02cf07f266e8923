"""Results as text for a terminal."""

import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import singledispatch
from itertools import islice

import click

from solver.family import BaseRun
from solver.progress import watching
from solver.text.messages import Message, msg

MAX_ROWS = 60


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in cells
    )


def steps_left_out(run: BaseRun) -> Iterator[Message]:
    if (more := run.trace.steps - MAX_ROWS) > 0:
        yield msg("… and {more:,} more. `searchscope steps` lists them all.", more=more)


def first_steps(run: BaseRun, narrate: Callable[[int], Message]) -> str:
    """The sentence of each step, as far as a terminal has room."""
    rows = [[number, narrate(number)] for number in range(min(run.trace.steps, MAX_ROWS) + 1)]
    return "\n".join([table(rows), *map(str, steps_left_out(run))])


@contextmanager
def showing_progress(label: Message) -> Iterator[None]:
    """Draw a progress bar on standard error, if the work in the block reports any."""
    bar = click.progressbar(length=100, label=str(label), file=sys.stderr, show_eta=False)

    def show(percent: int) -> None:
        if percent > bar.pos:
            bar.update(percent - bar.pos)
            if percent == 100:
                bar.render_finish()

    try:
        with watching(show):
            yield
    finally:
        if 0 < bar.pos < 100:
            bar.render_finish()  # Shows the cursor again after Ctrl-C.


@singledispatch
def describe_run(run: BaseRun) -> str:
    """What `searchscope solve` prints. A family may register a fuller description of its runs."""
    steps = list(islice(run.steps(), MAX_ROWS + 1))
    return f"{table([list(steps[0]), *(list(s.values()) for s in steps)])}\n\n{run.verdict.reason}"
