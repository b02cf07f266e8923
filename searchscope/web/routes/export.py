"""The Export page, which gives a file instead when its address names a format."""

from io import BytesIO

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import ViewOptions, read_view, search_options
from searchscope.exports import formats
from searchscope.exports.writing import Export
from searchscope.web.frames import requested_frame
from searchscope.web.services import finished_run, services, waiting
from searchscope.web.tools import Tool, in_place, tool_page
from solver import InputError
from solver.options import Text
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


@routes.get("/<problem:kind>/export")
def page(kind: str) -> ResponseReturnValue:
    own = {option.name for option in formats.EXPORT_OPTIONS}
    options = search_options({name: t for name, t in request.args.items() if name not in own})
    view, refusal = ViewOptions(), None
    try:
        view = read_view(kind, {formats.STEP.name: request.args.get(formats.STEP.name, "")})
        if request.args.get(formats.FORMAT.name) and not in_place():
            wanted = formats.ExportRequest.read(request.args)
            run = finished_run(kind, options)
            with waiting():
                file = Export(run, wanted, services())
            return send_file(BytesIO(file.data), file.mimetype, True, file.name)
    except InputError as error:
        refusal = error

    def build(*_: object) -> dict[str, object]:
        fields = {option.name: option for option in (formats.STEP, formats.FIRST, formats.LAST)}
        frame = requested_frame(kind, options, view)
        return {"frame": frame, "refusal": refusal, "formats": formats.FORMATS, **fields}

    shown = tool_page(TOOL, kind, "export.html", build)
    return (shown, 400) if refusal and isinstance(shown, str) and not in_place() else shown
