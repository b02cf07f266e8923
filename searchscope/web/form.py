"""The options form: what was typed, or else the value in force, with any error beside it."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request, url_for

from searchscope.explorer.sides import PREFIX, UNSET
from searchscope.web.services import services
from solver.algorithms import ALGORITHMS, Algorithm
from solver.algorithms.rules import LIMITS, PRESET, RULES, Rules
from solver.algorithms.rules.presets import PRESETS, Preset
from solver.errors import InputError
from solver.formats.files import FOR_FILES
from solver.formats.typed import quote
from solver.options import Choice, Option, describe_setting, spell
from solver.path_search import SEARCH_OPTIONS, problem_class, rules_in_force
from solver.problems.graph import GraphProblem
from solver.problems.graph.source import read_graph_source, source_text
from solver.text.messages import Message, msg

MAX_LISTED_NODES = 200
_SOURCES = ("example", "text", "stored", "width")
"""These say which problem it is, so the second run of a comparison has no field for them."""


@dataclass(frozen=True)
class Field:
    option: Option
    name: str
    value: str
    error: Message | None
    choices: Mapping[str, Message | str] | None
    remark: Message | None
    blank: str = ""
    """What goes into the address when the field is emptied."""


class Chip(NamedTuple):
    setting: Message
    removal: str
    """The change of address that takes it away."""


class Form:
    def __init__(
        self,
        kind: str,
        query: Mapping[str, str],
        search: Algorithm | None,
        error: InputError | None,
        first: "Form | None" = None,
    ) -> None:
        """With `first`, this is the form of the second run of a comparison."""
        self.kind, self.search, self.error, self._first = kind, search, error, first
        self.prefix = PREFIX if first else ""
        self.problem_class = problem_class(kind)
        declared = (*self.problem_class.options, *SEARCH_OPTIONS)
        self.options = {option.name: option for option in declared if option not in FOR_FILES}
        self.query = {name: text for name, text in query.items() if name in self.options and text}
        self._in_force: dict[str, object] = {"algorithm": self.problem_class.default_algorithm}
        self._choices: dict[str, Mapping[str, Message | str]] = {
            "rules": {"": "", **PRESET.choices}
        }
        if search:
            self._in_force |= asdict(search.rules) | search.problem.settings()
            self._in_force["algorithm"] = search.name
            self._choices["algorithm"] = {
                name: msg("{algorithm} (no: {why})", algorithm=algorithm.title, why=why)
                if (why := algorithm.objection(search.problem))
                else algorithm.title
                for name, algorithm in ALGORITHMS.items()
            }
        elif algorithm := ALGORITHMS.get(self["algorithm"].value):
            self._in_force |= {**asdict(Rules()), **algorithm.defaults}
            self._in_force |= self.preset.rules_for(algorithm.name) if self.preset else {}
        if self.query.keys() & {"text", "stored"}:
            self._in_force["example"] = None
        if kind == "graph":
            self._offer_nodes()

    def __getitem__(self, name: str) -> Field:
        option, search = self.options[name], self.search
        in_force = spell(self._in_force.get(name, option.default))
        choices = self._choices.get(name, option.choices if isinstance(option, Choice) else None)
        value = self.query.get(name, in_force)
        if choices is not None:
            value = in_force if search and in_force in choices and name in self._in_force else value
            value = value.strip().lower() if value.strip().lower() in choices else value
            choices = choices if value in choices else {value: value, **choices}
        unused = search and search.ignores(name)
        remark = msg("no effect here") if unused and name != "heuristic" else None
        if name == "ties" and search and not unused and search.ties != search.rules.ties:
            remark = msg("here, the oldest")
        error = self.error.message if self.error and self.has_error([name]) else None
        return Field(option, self.prefix + name, value, error, choices, remark, self._blank(name))

    @property
    def key(self) -> Hashable | None:
        """Settles what the form and the menus show. None if it shows an error, or two runs."""
        alone = self.search and request.blueprint != "compare"
        return (self.kind, *self.query.items(), request.args.get("shuffle")) if alone else None

    def _blank(self, name: str) -> str:
        return UNSET if self._first and name in self._first.query else ""

    def text_box(self) -> Field:
        """The problem as it is searched, with any start or goal that was chosen since."""
        text = self.search.problem.text_to_edit if self.search else None
        return replace(self["text"], value=text) if text else self["text"]

    def resets(self, names: str) -> str:
        """The options, with spaces between, to drop when a field of this form changes."""
        prefixes = (PREFIX,) if self._first else ("", PREFIX)
        return " ".join(prefix + name for name in names.split() for prefix in prefixes)

    def chips(self) -> list[Chip]:
        """The course, and each rule or limit that was asked for and is not the default."""
        if not self.search:
            return []
        usual = rules_in_force(type(self.search), {}, self.search.problem.is_tree)
        chips = []
        for option in (PRESET, *RULES, *LIMITS):
            if (name := option.name) in self.query:
                value = option.parse(self.query[name]) if self.query[name].strip() else None
                if value is not None and (self.preset or value != getattr(usual, name)):
                    removal = urlencode({self.prefix + name: self._blank(name)})
                    chips.append(Chip(describe_setting(option, value), removal))
        return chips

    def course(self) -> dict[str, str]:
        """The course and the rules, which go along to another problem."""
        return {o.name: self.query[o.name] for o in (PRESET, *RULES) if o.name in self.query}

    def shows(self, name: str) -> bool:
        """Whether the form has a field for an option."""
        if name not in self.options or name in ("stored", "direction_assumed"):
            return False
        if name == "weight":
            return self["algorithm"].value == "wastar" or self.has_error([name])
        if name in ("estimates", "directed", "cost_attribute"):
            return name in self.query
        if self.kind == "grid" and name in ("size", "walls", "seed"):
            return name in self.query
        if self.kind == "grid" and name == "wall":
            return name in self.query or self.has_error([name])
        return not (self.prefix and name in _SOURCES)

    def has_error(self, names: list[str]) -> bool:
        return bool(self.error and self.error.option in [self.prefix + name for name in names])

    @property
    def preset(self) -> Preset | None:
        return PRESETS.get(self["rules"].value)

    def link(self, endpoint: str, **changes: object) -> str:
        """Another page about the same search."""
        options = {**self.query, **{name: spell(value) for name, value in changes.items()}}
        query = urlencode({name: text for name, text in options.items() if text})
        return url_for(endpoint, kind=self.kind) + (f"?{query}" if query else "")

    def _offer_nodes(self) -> None:
        """From and To are menus, even while something else is wrong."""
        problem = self.search.problem if self.search else None
        try:
            source = {n: self.options[n].parse(t) for n, t in self.query.items() if n in _SOURCES}
            with services().store.in_use():
                graph = (
                    problem.graph
                    if isinstance(problem, GraphProblem)
                    else read_graph_source(source).graph
                )
        except InputError:
            return
        self._in_force["text"] = source_text(source)
        self._in_force.setdefault("start", graph.start)
        self._in_force.setdefault("goal", " ".join(map(quote, graph.goals)))
        if len(graph.nodes) <= MAX_LISTED_NODES:
            self._choices["start"] = self._choices["goal"] = {n: n for n in sorted(graph.nodes)}
