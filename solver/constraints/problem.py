"""A constraint problem: an example, typed text or a file."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from solver.constraints.examples import (
    EXAMPLES,
    QUEENS,
    TEXTS,
    is_queens,
    queens_rules,
    queens_text,
)
from solver.constraints.language.limits import MAX_TEXT_LENGTH
from solver.constraints.language.statements import read_network
from solver.constraints.network import Constraint
from solver.errors import InputError
from solver.family import BaseProblem, FormHints
from solver.formats import files
from solver.options import Choice, Text, Whole
from solver.text.messages import msg

EXAMPLE = Choice(
    "example",
    msg("Example"),
    msg("A built-in problem."),
    "australia",
    choices={each.options["example"]: each.title for each in EXAMPLES},
)
TEXT = Text(
    "text",
    msg("Problem text"),
    msg("Variables with their values, and constraints, one a line."),
    longest=MAX_TEXT_LENGTH,
)
SIZE = Whole("size", msg("Size"), msg("How many queens."), 8, low=1, high=32)


class ConstraintProblem(BaseProblem):
    """Variables, their values, and the constraints between them."""

    kind, title = "csp", msg("Constraint problem")
    options = (EXAMPLE, TEXT, files.FILE, files.ENCODING, SIZE)
    examples, default_algorithm, yields_its_name = EXAMPLES, "backtracking", True
    shown_if_given = (SIZE.name,)
    must_fit: ClassVar = {"text": ("size",), "example": ("size",)}

    def __init__(self, text: str, source: str = "text") -> None:
        """`source` is the option to blame for a mistake in the text."""
        self.text, self.network = text, read_network(text, source)
        variables = self.network.variables
        self.is_queens = is_queens(self.network)
        """Whether it can be drawn as a board."""
        cached = sum(len(variables[arc.others[0]].values) for arc in self.network.joining_arcs)
        self.nbytes = 10_000 + 40 * len(text) + 800 * len(self.network.arcs) + 160 * cached

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        source, example = files.source_given(values), values.get(EXAMPLE.name, EXAMPLE.default)
        files.refuse_without_a_file(values, files.ENCODING)
        if example == QUEENS:
            return cls(queens_text(values.get(SIZE.name, SIZE.default)))
        if SIZE.name in values:
            why = msg("{option} applies only to the example of n queens.", option=SIZE.named)
            raise InputError(SIZE.name, why)
        if source == files.FILE.name:
            return cls(files.read_text(values, MAX_TEXT_LENGTH), source)
        return cls(values.get(TEXT.name) or TEXTS[example])

    @classmethod
    def form_hints(cls, given: Mapping[str, str], problem: Any) -> FormHints:
        """The box has the example's text, even while another option is invalid."""
        example = given.get(EXAMPLE.name, EXAMPLE.default)
        return {TEXT.name: TEXTS.get(example) or queens_text(SIZE.default)}, {}

    def beyond_the_board(self, constraints: Iterable[Constraint]) -> list[Constraint]:
        """These constraints, without any that a board of queens implies."""
        implied = queens_rules(len(self.network.variables)) if self.is_queens else set()
        return [constraint for constraint in constraints if constraint.text not in implied]

    def settings(self) -> dict[str, object]:
        return {SIZE.name: len(self.network.variables)} if self.is_queens else {}

    @property
    def text_to_edit(self) -> str:
        return self.text
