"""What can be exported, and the options that say which steps."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from searchscope.explorer.view import VIEW_OPTIONS, ViewOptions, with_end_as_a_step
from solver import InputError
from solver.options import Choice, Option, Whole, parse_options
from solver.text.messages import Message, msg


class Format(NamedTuple):
    title: Message
    suffix: str
    mimetype: str
    most_steps: int
    holds: Literal["picture", "pictures", "table"]


# Of two formats with one suffix, a file's name chooses the first.
FORMATS = {
    "svg": Format(msg("SVG"), ".svg", "image/svg+xml", 1, "picture"),
    "png": Format(msg("PNG"), ".png", "image/png", 1, "picture"),
    "csv": Format(msg("CSV"), ".csv", "text/csv", 2000, "table"),
    "markdown": Format(msg("Markdown"), ".md", "text/markdown", 2000, "table"),
    "latex": Format(msg("LaTeX"), ".tex", "text/x-tex", 2000, "table"),
    "tikz": Format(msg("TikZ"), ".tex", "text/x-tex", 1, "picture"),
    "html": Format(msg("Player"), ".html", "text/html", 500, "pictures"),
    "slides": Format(msg("Slides"), ".html", "text/html", 200, "pictures"),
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
PICTURE_OPTIONS = tuple(
    option
    for option in VIEW_OPTIONS
    if option.name in ("part", "move", "panel", "stage", "skipped", "solution")
)
"""The view options, besides the step, that change what a picture shows."""


def _read(declared: Sequence[Option], given: Mapping[str, str]) -> dict[str, Any]:
    own = {option.name: given.get(option.name) for option in declared}
    return with_end_as_a_step(parse_options(declared, own))


def read_export_view(given: Mapping[str, str]) -> ViewOptions:
    return ViewOptions(**_read((STEP, *PICTURE_OPTIONS), given))


class ExportRequest(NamedTuple):
    """An export as it was asked for, before the run's length is known."""

    format: str
    view: ViewOptions = ViewOptions()
    first: int | None = None
    last: int | None = None

    @classmethod
    def read(cls, given: Mapping[str, str]) -> "ExportRequest":
        values = _read((FORMAT, FIRST, LAST), given)
        if FORMAT.name not in values:
            raise InputError(
                FORMAT.name, msg("Give a format: {accepts}.", accepts=FORMAT.accepts())
            )
        return cls(view=read_export_view(given), **values)

    def steps(self, final: int, of_replay: bool = False) -> range:
        """The steps to export. If an end was not given, as many as the format can hold."""
        most, first = FORMATS[self.format].most_steps, self.first
        last = min(final, (first or 0) + most - 1 if self.last is None else self.last)
        first = max(0, last - most + 1) if first is None else first
        if first > final:
            why = msg("The run ends at step {final:,}.")
            why = msg("The solution ends at move {final:,}.") if of_replay else why
            raise InputError(FIRST.name, why.using(final=final))
        if first > last:
            raise InputError(LAST.name, msg("The last step comes before the first."))
        if last - first >= most:
            why = msg("This format holds at most {most:,} steps, such as {first} to {last}.")
            raise InputError(LAST.name, why.using(most=most, first=first, last=first + most - 1))
        return range(first, last + 1)
