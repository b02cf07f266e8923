"""The options form: what was typed, or else the value in force, with any error beside it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from solver.algorithms import Algorithm
from solver.errors import InputError
from solver.formats.typed import quote
from solver.messages import Message
from solver.options import Choice, Option, spell
from solver.problems.graph import example_text, read_graph
from solver.search import SEARCH_OPTIONS, problem_class

MOST_LISTED_NODES = 200


@dataclass(frozen=True)
class Field:
    option: Option
    value: str
    error: Message | None
    choices: Mapping[str, Message | str] | None
    given: bool


class Form:
    def __init__(
        self,
        kind: str,
        query: Mapping[str, str],
        search: Algorithm | None,
        error: InputError | None,
    ) -> None:
        self.kind, self.query, self.search, self.error = kind, query, search, error
        self.problem_class = problem_class(kind)
        declared = (*self.problem_class.options, *SEARCH_OPTIONS)
        self.options = {option.name: option for option in declared}
        self._in_force: dict[str, object] = {"algorithm": self.problem_class.default_algorithm}
        self._choices: dict[str, Mapping[str, Message | str]] = {}
        if search:
            self._in_force |= asdict(search.rules) | search.problem.settings()
        if kind == "graph":
            self._offer_nodes()

    def __getitem__(self, name: str) -> Field:
        option = self.options[name]
        typed = self.query.get(name, "")
        value = typed or spell(self._in_force.get(name, option.default))
        choices = self._choices.get(name, option.choices if isinstance(option, Choice) else None)
        if isinstance(option, Choice) and value.strip().lower() in option.choices:
            value = value.strip().lower()
        if choices is not None and value not in choices:
            choices = {value: value, **choices}
        error = self.error.message if self.error and self.error.option == name else None
        return Field(option, value, error, choices, bool(typed))

    def has_error(self, names: list[str]) -> bool:
        return bool(self.error and self.error.option in names)

    def _offer_nodes(self) -> None:
        """From and To are menus, even while something else is wrong."""
        source = {name: self.query[name] for name in ("text", "example") if self.query.get(name)}
        try:
            source = {name: self.options[name].parse(text) for name, text in source.items()}
            graph = getattr(self.search.problem, "graph") if self.search else read_graph(source)  # noqa: B009
        except InputError:
            return
        if "text" in source:
            self._in_force["example"] = None
        else:
            self._in_force["text"] = example_text(source.get("example", "romania"))
        self._in_force.setdefault("start", graph.start)
        self._in_force.setdefault("goal", " ".join(map(quote, graph.goals)))
        if len(graph.nodes) <= MOST_LISTED_NODES:
            self._choices["start"] = self._choices["goal"] = {n: n for n in sorted(graph.nodes)}
