"""The graph editor: its page, and the answer to each change."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from searchscope.editor.canvas import Canvas, draw_on
from searchscope.editor.gestures import ACTIONS, GESTURE, Editor, check_size
from searchscope.explorer.view import search_options
from searchscope.web.form import Form
from searchscope.web.services import services
from searchscope.web.tools import Tool
from solver import GraphProblem, InputError
from solver.formats.editing.restatement import restate
from solver.formats.editing.revision import Revision
from solver.formats.graph import Graph
from solver.options import Number, Switch, parse_options
from solver.path_search import PATH_SEARCH
from solver.problems.graph.sources import read_graph_source, source_text
from solver.text.messages import Message, counted, msg, sentences

routes = Blueprint("editor", __name__)
TOOL = Tool(
    7,
    "editor.page",
    msg("Draw"),
    ("graph",),
    (Switch("blank", msg("Blank canvas"), msg("Start with no graph."), False),),
)

_TEXT = next(option for option in GraphProblem.options if option.name == "text")
CANVAS = [
    Number(
        name,
        msg("Canvas"),
        msg("Where positions fall on the stage."),
        low=-(10**18) if name in ("left", "top") else Decimal("1e-18"),
        high=10**18,
    )
    for name in Canvas._fields
]


def _kept() -> dict[str, str]:
    """The options that are kept when the graph is edited: the algorithm and its rules."""
    names = ("heuristic", *(option.name for option in PATH_SEARCH.options))
    return {name: request.args[name] for name in names if name in request.args}


def _link(endpoint: str, query: Mapping[str, str]) -> str:
    return f"{url_for(endpoint, kind='graph')}?{urlencode(query)}"


def _query(text: str) -> dict[str, str]:
    return {**_kept(), **({"text": text} if text.strip() else {"blank": "on"})}


def _lacking(graph: Graph) -> Message | None:
    if graph.start is None:
        return msg("To search, select a node and make it the start.")
    return None if graph.goals else msg("To search, select a node and make it a goal.")


def _draft(editor: Editor, text: str) -> dict[str, Any]:
    """The editor's state. The box shows `text`, and the search gets it with positions added."""
    graph, placed = editor.revision.graph, _TEXT.parse(editor.revision.text)
    counts = (
        counted("{n:,} node.", "{n:,} nodes.", len(graph.nodes)),
        counted("{n:,} edge.", "{n:,} edges.", len(graph.edges)),
    )
    diagram, selection = draw_on(editor.canvas, graph), {"node": editor.node, "edge": editor.edge}
    return {
        "text": text,
        "mistake": "",
        "address": _link("editor.page", _query(text)),
        "picture": render_template("problems/graph/canvas.html", d=diagram, graph=graph),
        "canvas": editor.canvas._asdict(),
        "selection": {kind: which for kind, which in selection.items() if which is not None},
        "summary": str(sentences(*counts, _lacking(graph))),
        "lacking": str(_lacking(graph) or ""),
        "query": urlencode({**_kept(), "text": placed}),
        "search": _link("pages.explorer", {**_kept(), "text": placed}),
    }


def _typed(text: str, canvas: Canvas | None = None) -> dict[str, Any]:
    """Like `_draft`, but invalid text is kept as typed, and the last picture stays."""
    address = _link("editor.page", _query(""))
    try:
        address = _link("editor.page", _query(_TEXT.parse(text)))
        return _draft(Editor(text, services().lay_out, canvas), text)
    except InputError as error:
        return {"text": text, "mistake": str(error), "address": address, "selection": {}}


def _text_on_screen(values: Mapping[str, Any]) -> str:
    """The graph that the options name, with the start, goals and estimates chosen for it."""
    if values.get("blank"):
        return ""
    try:
        with services().store.in_use():
            graph = read_graph_source(values).graph
    except InputError as error:
        if error.option != "text" or "text" not in values:
            raise
        return str(values["text"])
    check_size(graph)
    asked = {name: values[name] for name in values.keys() & {"start", "goal", "estimates"}}
    if ("start" in asked or graph.start) and ("goal" in asked or graph.goals):
        graph = GraphProblem(graph, **asked).as_searched()
    else:  # It cannot be searched yet, so there is no heuristic in force.
        start, goal = (graph.find(asked.get(end, "")) for end in ("start", "goal"))
        graph = replace(graph, start=start or graph.start, goals=[goal] if goal else graph.goals)
    return restate(source_text(values), graph)


@routes.get("/<any(graph):kind>/edit")
def page(kind: str) -> ResponseReturnValue:
    form = Form(kind, request.args, None, None)
    declared = (*TOOL.options, *form.options.values())
    try:
        text = _text_on_screen(parse_options(declared, search_options(request.args)))
    except InputError as error:
        status = 200 if error.option == "size" else 400
        return render_template(
            "problems/graph/editor.html", form=form, refusal=error.message
        ), status
    draft = {**_typed(""), **_typed(text), "endpoint": _link("editor.change", _kept())}
    edges = [] if draft["mistake"] else Revision(text).graph.edges
    two_way = sum(edge.two_way for edge in edges) * 2 > len(edges)
    return render_template(
        "problems/graph/editor.html", form=form, draft=draft, two_way=two_way, ACTIONS=ACTIONS
    )


@routes.post("/<any(graph):kind>/edit")
def change(kind: str) -> dict[str, Any]:
    fields = request.form.to_dict()
    text = fields.pop("text", "")
    values = parse_options((*GESTURE, *CANVAS), fields)
    canvas = Canvas(**{name: float(values[name]) for name in values.keys() & Canvas._fields})
    if "action" not in values:
        return _typed(text, canvas)
    editor = Editor(_TEXT.parse(text), services().lay_out, canvas, refit=False)
    editor.apply(values)
    return _draft(editor, editor.revision.text)
