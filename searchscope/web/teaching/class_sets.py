"""The pages that make a worksheet for each student, print the sheets and keys, and mark a class."""

import secrets
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.sansio.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from searchscope.exports.spreadsheet import write_csv
from searchscope.teaching.pack import Pack, generated_pack
from searchscope.web.embedding import CARRIED
from searchscope.web.form import Field
from searchscope.web.services import services
from searchscope.web.tools import in_place
from solver import InputError
from solver.classwork.marks import Marks
from solver.classwork.versions import SEED
from solver.formats.files import ENCODING
from solver.options import Choice, Option, Switch, parse_options, spell
from solver.text.messages import Message, msg

KEY = Switch("key", msg("Key"), msg("Fill the answers in."), False)


class Listing(NamedTuple):
    blueprint: str
    title: Message
    address: Callable[[Mapping[str, str]], str]


@dataclass(frozen=True)
class ClassSets:
    """One family's pages."""

    family: str
    title: Message
    """What its sheets have, such as graphs."""
    template: str
    """It extends worksheets/generator.html."""
    options: Sequence[Option]
    rules: Sequence[Option]
    """Those of the options that override the course's rules."""
    inherited: Sequence[Option]
    """The explorer's options that carry over from the worksheet of one problem."""
    recipe: Callable[[Mapping[str, object]], Any]
    sheet: Callable[[Any, int], Any]
    """Gives the sheet of a recipe and a version."""
    for_marking: Sequence[Option]
    mark_class: Callable[..., Marks]
    """Takes a file's bytes, a recipe, and the options for marking by name."""
    ticked: Mapping[str, Message] = field(default_factory=dict)
    """The options that are sets of checkboxes, each with what to say if none is ticked."""

    def add_routes(self, routes: Blueprint, address: str) -> None:
        routes.add_url_rule(address, view_func=self.generator)
        routes.record_once(self._list_in_menus)
        # The form uses POST, because a browser would print the address and its seed on each sheet.
        papers = f"{address}/<any(sheets, key):part>"
        routes.add_url_rule(papers, view_func=self.papers, methods=["GET", "POST"])
        routes.add_url_rule(f"{address}/marks", view_func=self.marks, methods=["POST"])

    def _list_in_menus(self, state: BlueprintSetupState) -> None:
        """Templates find each family's pages in CLASS_SETS, by the family's name."""
        listed: Any = state.app.jinja_env.globals.setdefault("CLASS_SETS", {})
        listed[self.family] = Listing(state.name, self.title, self._address)

    def _address(self, query: Mapping[str, str]) -> str:
        """The page for a class set under the rules of the search that a query describes."""
        kept = {
            o.name: text for o in self.inherited if (text := query.get(o.name, self._default(o)))
        }
        return url_for(".generator") + (f"?{urlencode(kept)}" if kept else "")

    def _default(self, option: Option) -> str:
        """A rule's default is left blank, because a rule that is sent overrides the course's."""
        return "" if option in self.rules else spell(option.default)

    def generator(self) -> ResponseReturnValue:
        if SEED.name not in (typed := self._typed()):
            # Put the seed in the address, so that Back and reload keep it.
            query = urlencode({SEED.name: 100_000 + secrets.randbelow(900_000), **typed})
            return redirect(f"{url_for('.generator')}?{query}")
        try:
            return self._page(sheet=self._pack(replace(self._recipe(), versions=1)).sheets[0])
        except InputError as error:
            return self._page(error)

    def papers(self, part: str) -> ResponseReturnValue:
        try:
            pack, values = self._pack(self._recipe()), self._asked()
        except InputError as error:
            return self._page(error)
        asked = {o.name: spell(values[o.name]) for o in self.options if o.name in values}
        return render_template(
            "worksheets/pack.html", sheets=pack.sheets, key=part == "key", asked=asked
        )

    def marks(self) -> ResponseReturnValue:
        try:
            recipe, asked = self._recipe(), self._asked()
            if not (file := request.files.get("file")):
                raise InputError("file", msg("Choose a file."))
            data, own = file.read(), {o.name: asked.get(o.name) for o in self.for_marking}
            key = "marks", data, recipe, *own.values()
            work = partial(self.mark_class, data, recipe, **own)
            if in_place():  # The page shows progress, and sends the file again until it is marked.
                job = services().jobs.start(key, work, lambda marked: marked)
                if (marked := job.result(0.5)) is None:
                    return {"percent": job.progress}, 202
            else:
                marked = services().wait_for(key, work)
        except InputError as error:
            return self._page(error)
        download = "data:text/csv;base64," + b64encode(write_csv(marked.rows()).encode()).decode()
        return self._page(marks=marked, download=download)

    def _typed(self) -> dict[str, str]:
        """The form's own values, with each set of ticks joined into one, and without the file."""
        sent = request.values
        ticks = {name: ",".join(sent.getlist(name)) for name in self.ticked if name in sent}
        return {name: text for name, text in sent.items() if name not in ("file", *CARRIED)} | ticks

    def _asked(self) -> dict[str, Any]:
        typed = self._typed()
        for name, if_none in self.ticked.items():
            if typed.get(name) == "":
                raise InputError(name, if_none)
        return parse_options((*self.options, *self.for_marking), typed)

    def _recipe(self) -> Any:
        asked = self._asked()
        return self.recipe({option.name: asked.get(option.name) for option in self.options})

    def _pack(self, recipe: Any) -> Pack:
        work = partial(generated_pack, self.sheet, recipe)
        return services().wait_for(("worksheets", recipe), work)

    def _page(self, error: InputError | None = None, **context: object) -> ResponseReturnValue:
        typed, fields = self._typed(), {}
        for option in (*self.options, *self.for_marking):
            choices: Mapping[str, Message | str] | None = None
            default = self._default(option)
            if isinstance(option, Choice):
                choices = option.choices if default else {"": "", **option.choices}
            value = typed.get(option.name, "" if option is ENCODING else default)
            why = error.message if error and error.option == option.name else None
            fields[option.name] = Field(option, option.name, value, why, choices, None)
        context |= {"fields": fields, "error": error, "rules": self.rules}
        return render_template(self.template, **context), 400 if error and not in_place() else 200
