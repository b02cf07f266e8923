"""Worksheets and their keys, from a seed or from the problem on screen, and a class's marks."""

import secrets
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, cast

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.exports.spreadsheet import write_csv
from searchscope.teaching.sheets import Pack, generated_pack, sheet_of
from searchscope.web.embedding import CARRIED
from searchscope.web.form import Field
from searchscope.web.services import finished_run, services
from searchscope.web.tools import in_place, path_tool, tool_page
from solver import InputError, Run
from solver.algorithms import Algorithm
from solver.algorithms.rules.options import RULES
from solver.formats.files import ENCODING
from solver.options import Choice, Switch, Whole, parse_options, spell
from solver.teaching.marking import FOR_MARKING, mark_class
from solver.teaching.worksheets import OPTIONS, Recipe
from solver.text.messages import Message, msg

ROWS = Whole(
    "rows", msg("Steps"), msg("The steps that the table has room for."), 14, low=1, high=20
)
KEY = Switch("key", msg("Key"), msg("Fill the answers in."), False)

routes = Blueprint("worksheets", __name__)
TOOL = path_tool(12, "worksheets.own", msg("Worksheet"), options=(ROWS, KEY), menu="teach")

_DECLARED = (*OPTIONS, *FOR_MARKING)


@routes.get("/<problem:kind>/worksheet")
def own(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, asked: dict[str, Any]) -> dict[str, object]:
        limit = search.rules.max_steps
        rows = asked["rows"] if limit is None else min(asked["rows"], limit)
        options = {n: t for n, t in search_options(request.args).items() if n not in asked}
        run = cast(Run, finished_run(kind, {**options, "max_steps": str(rows)}))
        sheet = sheet_of(run, services().scene(run.problem), rows)
        field = Field(ROWS, ROWS.name, str(asked["rows"]), None, None, None)
        return {"sheet": sheet, "key": asked["key"], "rows": field}

    return tool_page(TOOL, kind, "worksheets/own.html", build)


def _typed() -> dict[str, str]:
    """The form's own values, with the ticked algorithms joined into one, and without the file."""
    sent = request.values
    ticked = {"algorithms": ",".join(sent.getlist("algorithms"))} if "algorithms" in sent else {}
    return {name: text for name, text in sent.items() if name not in ("file", *CARRIED)} | ticked


def _asked() -> dict[str, Any]:
    typed = _typed()
    if typed.get("algorithms") == "":  # The form with no box ticked.
        raise InputError("algorithms", msg("Choose at least one algorithm."))
    return parse_options(_DECLARED, typed)


def _recipe() -> Recipe:
    asked = _asked()
    return Recipe.of({option.name: asked.get(option.name) for option in OPTIONS})


def _pack(recipe: Recipe) -> Pack:
    return services().wait_for(("worksheets", recipe), partial(generated_pack, recipe))


def _generator(error: InputError | None = None, **context: object) -> ResponseReturnValue:
    typed, fields = _typed(), {}
    for option in _DECLARED:
        choices: Mapping[str, Message | str] | None = None
        # A rule's default is left blank, because a rule that is sent overrides the course's.
        default = "" if option in RULES else spell(option.default)
        if isinstance(option, Choice):
            choices = option.choices if default else {"": "", **option.choices}
        value = typed.get(option.name, "" if option is ENCODING else default)
        why = error.message if error and error.option == option.name else None
        fields[option.name] = Field(option, option.name, value, why, choices, None)
    context |= {"fields": fields, "error": error, "rules": RULES}
    page = render_template("worksheets/generator.html", **context)
    return page, 400 if error and not in_place() else 200


@routes.get("/worksheets")
def generator() -> ResponseReturnValue:
    if not _typed():  # Put the seed in the address, so that Back and reload keep it.
        return redirect(url_for(".generator", seed=100_000 + secrets.randbelow(900_000)))
    try:
        return _generator(sheet=_pack(replace(_recipe(), versions=1)).sheets[0])
    except InputError as error:
        return _generator(error)


# The form uses POST, because a browser would print an address, with its seed, on each sheet.
@routes.route("/worksheets/<any(sheets, key):part>", methods=["GET", "POST"])
def papers(part: str) -> ResponseReturnValue:
    try:
        pack = _pack(_recipe())
    except InputError as error:
        return _generator(error)
    asked = {o.name: spell(v) for o in OPTIONS if (v := _asked().get(o.name)) is not None}
    return render_template(
        "worksheets/pack.html", sheets=pack.sheets, key=part == "key", asked=asked
    )


@routes.post("/worksheets/marks")
def marks() -> ResponseReturnValue:
    try:
        recipe, asked = _recipe(), _asked()
        if not (file := request.files.get("file")):
            raise InputError("file", msg("Choose a file."))
        task: Any = (file.read(), recipe, *map(asked.get, ("encoding", "algorithm", "sheet")))
        key, work = ("marks", *task), partial(mark_class, *task)
        if in_place():  # The page shows progress, and sends the file again until it is marked.
            job = services().jobs.start(key, work, lambda marked: marked)
            if (marked := job.result(0.5)) is None:
                return {"percent": job.progress}, 202
        else:
            marked = services().wait_for(key, work)
    except InputError as error:
        return _generator(error)
    download = "data:text/csv;base64," + b64encode(write_csv(marked.rows()).encode()).decode()
    return _generator(marks=marked, download=download)
