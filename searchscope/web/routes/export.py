"""The Export page, which gives a file instead when its address names a format."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from searchscope.explorer.sides import PREFIX, blaming_the_second, has_second_run, split_sides
from searchscope.explorer.view import ViewOptions, search_options
from searchscope.exports import formats
from searchscope.exports.span import Span
from searchscope.exports.tikz import why_no_tikz
from searchscope.exports.writing import Export
from searchscope.scenes.tree import is_top_down_tree
from searchscope.web.form import Form
from searchscope.web.services import finished_run, services, waiting
from searchscope.web.tools import Tool, in_place, mistake_page
from solver import InputError
from solver.family import BaseRun, options_for
from solver.options import Text, parse_options
from solver.text.messages import msg

routes = Blueprint("export", __name__)
TOOL = Tool(
    13,
    "export.page",
    msg("Export"),
    # These accept any text here, so that an invalid value is shown beside its field.
    options=[
        Text(option.name, option.label, option.help)
        for option in (formats.FORMAT, formats.FIRST, formats.LAST)
    ],
    menu="teach",
    carries="view",
)
_FIELDS = {option.name: option for option in (*formats.EXPORT_OPTIONS, *formats.PICTURE_OPTIONS)}


def _queries() -> list[dict[str, str]]:
    """The options of the run, or of each run of a comparison."""
    query = {name: text for name, text in request.args.items() if name not in _FIELDS}
    sides = [search_options(side) for side in split_sides(query)]
    return sides if has_second_run(query) else sides[:1]


def _runs(kind: str, finished: bool) -> list[BaseRun]:
    def run_of(query: dict[str, str]) -> BaseRun:
        # Name the page's own options too, so that one of them can be suggested for a misspelling.
        parse_options((*TOOL.options, *options_for(kind)), query)
        return finished_run(kind, query) if finished else services().runs.get(kind, query)

    first, *others = _queries()
    run = run_of(first)
    with blaming_the_second():
        return [run, *map(run_of, others)]


def _forms(kind: str, runs: Sequence[BaseRun], error: InputError | None) -> dict[str, Any]:
    searches, (first, *others) = [run.search for run in runs] or [None], _queries()
    form = Form(kind, first, searches[0], error)
    rival = Form(kind, others[0], searches[-1], error, form) if others else None
    return {"form": form, "rival": rival}


def _address(**changes: str) -> str:
    """This page with another view. A blank value removes its option."""
    query = request.args.to_dict() | {"format": ""} | changes
    # A blank option of run B is kept: it means that B does not take A's value.
    kept = {name: text for name, text in query.items() if text or name.startswith(PREFIX)}
    return f"{request.script_root}{request.path}?{urlencode(kept)}"


def _preview(runs: Sequence[BaseRun]) -> dict[str, Any]:
    """What the pictures will show, or else `obstacle`: why there can be none."""
    try:
        wanted = formats.ExportRequest("svg", formats.read_export_view(request.args))
        span = Span.of(runs, wanted, services())
        [frames] = span
        stages = [frame.stage() for frame in frames]
    except InputError as error:
        return {"span": Span(runs, ViewOptions(), services()), "obstacle": error}
    pictures = [stage.picture for stage in stages if stage.picture]
    return {
        "span": span,
        "frames": frames,
        "stage": stages[0],
        "ready": len(pictures) == len(stages),
        "is_tree": any(map(is_top_down_tree, pictures)),
        "no_tikz": next(filter(None, map(why_no_tikz, pictures)), None),
    }


@routes.get("/<problem:kind>/export")
def page(kind: str) -> ResponseReturnValue:
    refusal = None
    if request.args.get(formats.FORMAT.name) and not in_place():
        try:
            wanted = formats.ExportRequest.read(request.args)
            runs = _runs(kind, finished=True)
            with waiting():
                file = Export(runs, wanted, services())
            return send_file(BytesIO(file.data), file.mimetype, True, file.name)
        except InputError as error:
            refusal = error
    try:
        runs = _runs(kind, finished=False)
    except InputError as error:
        return mistake_page(**_forms(kind, [], error))
    show = partial(render_template, "export.html", **_forms(kind, runs, None))
    if not all(run.finished for run in runs):
        return show(), 400 if refusal else 200
    preview = _preview(runs)
    obstacle = preview.get("obstacle")
    # A view that has no picture is no mistake until a picture is asked for. A bad number is one.
    failed = refusal or (obstacle and obstacle.option == formats.STEP.name and not in_place())
    values = {"formats": formats.FORMATS, "fields": _FIELDS, "address": _address}
    return show(refusal=refusal, **preview, **values), 400 if failed else 200
