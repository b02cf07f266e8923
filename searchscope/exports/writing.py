"""Makes the file that was asked for."""

from collections.abc import Callable
from functools import partial

from searchscope.explorer.host import Host
from searchscope.exports.formats import FORMATS, ExportRequest
from searchscope.exports.pages import as_document
from searchscope.exports.span import Span
from searchscope.exports.svg import as_svg
from searchscope.exports.tables import as_csv, as_latex, as_markdown
from solver.family import BaseRun

_WRITERS: dict[str, Callable[[Span], str]] = {
    "svg": as_svg,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
    "html": partial(as_document, "exports/player.html"),
    "slides": partial(as_document, "exports/slides.html"),
}


class Export:
    def __init__(self, run: BaseRun, wanted: ExportRequest, host: Host) -> None:
        form, steps = FORMATS[wanted.format], wanted.steps(run.trace.steps)
        self.span, self.mimetype = Span(run, steps, host), form.mimetype
        self.data = _WRITERS[wanted.format](self.span).encode(errors="replace")
        which = f"step-{steps[0]}" if len(steps) == 1 else f"steps-{steps[0]}-{steps[-1]}"
        slides = "-slides" if wanted.format == "slides" else ""
        self.name = f"{run.problem.kind}-{run.search.name}-{which}{slides}{form.suffix}"
