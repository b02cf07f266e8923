"""What can be exported, and the options that say which steps."""

from collections.abc import Mapping
from typing import NamedTuple

from searchscope.explorer.view import END, VIEW_OPTIONS
from solver import InputError
from solver.options import Choice, Whole, parse_options
from solver.text.messages import Message, msg


class Format(NamedTuple):
    title: Message
    suffix: str
    mimetype: str
    most_steps: int


FORMATS = {
    "svg": Format(msg("SVG"), ".svg", "image/svg+xml", 1),
    "csv": Format(msg("CSV"), ".csv", "text/csv", 2000),
    "markdown": Format(msg("Markdown"), ".md", "text/markdown", 2000),
    "latex": Format(msg("LaTeX"), ".tex", "text/x-tex", 2000),
    "html": Format(msg("Player"), ".html", "text/html", 500),
    "slides": Format(msg("Slides"), ".html", "text/html", 200),
}
FORMAT = Choice(
    "format",
    msg("Format"),
    msg("What to export."),
    choices={name: each.title for name, each in FORMATS.items()},
)
[STEP] = (option for option in VIEW_OPTIONS if option.name == "step")
FIRST = Whole("first", msg("First step"), msg("The first step to export."))
LAST = Whole("last", msg("Last step"), msg("The last step to export."), words=("end",))
EXPORT_OPTIONS = (FORMAT, STEP, FIRST, LAST)


class ExportRequest(NamedTuple):
    """An export as it was asked for, before the run's length is known."""

    format: str
    step: int = 0
    first: int | None = None
    last: int | None = None

    @classmethod
    def read(cls, given: Mapping[str, str]) -> "ExportRequest":
        values = parse_options(EXPORT_OPTIONS, {o.name: given.get(o.name) for o in EXPORT_OPTIONS})
        if FORMAT.name not in values:
            raise InputError(
                FORMAT.name, msg("Give a format: {accepts}.", accepts=FORMAT.accepts())
            )
        values.update({name: END for name in values if values[name] == "end"})
        return cls(**values)

    def steps(self, final: int) -> range:
        """The steps to export. If an end was not given, as many as the format can hold."""
        if self.format == "svg":
            return range(step := min(self.step, final), step + 1)
        most, first = FORMATS[self.format].most_steps, self.first
        last = min(final, (first or 0) + most - 1 if self.last is None else self.last)
        first = max(0, last - most + 1) if first is None else first
        if first > final:
            raise InputError(FIRST.name, msg("The run ends at step {final:,}.", final=final))
        if first > last:
            raise InputError(LAST.name, msg("The last step comes before the first."))
        if last - first >= most:
            why = msg("This format holds at most {most:,} steps, such as {first} to {last}.")
            raise InputError(LAST.name, why.using(most=most, first=first, last=first + most - 1))
        return range(first, last + 1)
