"""Makes the file that was asked for."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from searchscope.explorer.host import Host, Result
from searchscope.exports.formats import FORMATS, ExportRequest
from searchscope.exports.pages import as_document
from searchscope.exports.png import as_png
from searchscope.exports.span import Span
from searchscope.exports.svg import as_svg
from searchscope.exports.tables import as_csv, as_latex, as_markdown
from searchscope.exports.tikz import as_tikz
from solver.family import BaseRun

_WRITERS: dict[str, Callable[[Span], str | bytes]] = {
    "svg": as_svg,
    "png": as_png,
    "tikz": as_tikz,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
    "html": partial(as_document, "exports/player.html"),
    "slides": partial(as_document, "exports/slides.html"),
}


class _PatientHost(Host):
    """Another host, which now waits for slow work: a file cannot be filled in later."""

    def __init__(self, host: Host) -> None:
        vars(self).update(vars(host))
        self._wait_for = host.wait_for

    def wait_for(self, key: Hashable, work: Callable[[], Result]) -> Result:
        return self._wait_for(key, work)

    def poll(self, key: Hashable, work: Callable[[], Result], wait: float = 0) -> Result:
        return self.wait_for(key, work)


def _file_name(span: Span, format: str) -> str:
    unit = "move" if span.axis == "move" else "step"
    which = f"{unit}s-{span.first}-{span.last}" if span.first < span.last else f"{unit}-{span.last}"
    words = [span.runs[0].problem.kind, "-vs-".join(run.search.name for run in span.runs)]
    if span.view.stage != "scene":
        words.append(span.view.stage)
    if span.view.solution:
        words.append(f"solution-{span.view.solution}")
    words.append(which)
    if span.axis == "part":
        words.append(f"part-{span.places[0]}" if len(span.places) == 1 else "parts")
    if format in ("slides", "tikz"):
        words.append(format)
    return "-".join(words) + FORMATS[format].suffix


class Export:
    def __init__(self, runs: Sequence[BaseRun], wanted: ExportRequest, host: Host) -> None:
        self.span = Span.of(runs, wanted, _PatientHost(host))
        written = _WRITERS[wanted.format](self.span)
        self.data = written if isinstance(written, bytes) else written.encode(errors="replace")
        self.mimetype = FORMATS[wanted.format].mimetype
        self.name = _file_name(self.span, wanted.format)
