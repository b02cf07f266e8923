"""A page that checks a student's answer, and shows the step at which it first goes wrong."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import search_options
from searchscope.web.frames import requested_frame
from searchscope.web.tools import Tool, in_place, tool_page
from solver import InputError
from solver.family import options_for
from solver.formats.files import MAX_BYTES
from solver.options import Option, Text, parse_options

Checking = Callable[..., Any]
"""Given a problem, its options and each part of an answer, gives a check that has a `step`."""


def of_any_length(*parts: Text) -> tuple[Text, ...]:
    """The page lets the check refuse a long answer, so that the answer stays in its box."""
    return tuple(replace(part, longest=MAX_BYTES) for part in parts)


def check_as_json(kind: str, parts: tuple[Option, ...], check: Checking) -> dict[str, Any]:
    options = request.args.to_dict()
    parse_options((*parts, *options_for(kind)), options)
    answer = [options.pop(part.name, "") for part in parts]
    return dict(check(kind, options, *answer).result())


def check_page(
    tool: Tool,
    kind: str,
    template: str,
    check: Checking,
    vet: Callable[[Any], None] = lambda search: None,
    **shown: object,
) -> ResponseReturnValue:
    """The tool's texts are the parts of an answer. `vet` refuses a search that has none."""
    options = search_options(request.args)
    typed = {part.name: options.pop(part.name, "") for part in tool.options}

    def build(search: Any, asked: dict[str, Any]) -> dict[str, object]:
        vet(search)
        step = 0
        try:
            if any(typed[part.name].strip() for part in tool.options if isinstance(part, Text)):
                shown["checked"] = checked = check(kind, options, *typed.values())
                step = checked.step
        except InputError as error:
            shown["mistake"] = error
        frame = requested_frame(kind, {**options, "step": str(step)}, wait=10)
        return {**shown, "typed": typed, "asked": asked, "frame": frame}

    response = tool_page(tool, kind, template, build)
    refused = isinstance(response, str) and "mistake" in shown and not in_place()
    return (str(response), 400) if refused else response
