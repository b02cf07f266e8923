"""Marks a class's answers against the game trees generated from a seed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from solver.classwork.marking import mark_file
from solver.classwork.marks import Mark, Marks, Part, Scheme
from solver.errors import InputError
from solver.formats import class_answers
from solver.games.teaching.answers import Answer, Claim
from solver.games.teaching.check import Check, Checker
from solver.games.teaching.feedback import some_of, stated
from solver.games.teaching.judging import Fit, fit
from solver.games.teaching.working import Working
from solver.games.teaching.worksheets import Recipe
from solver.text.messages import Message, msg

HEADINGS = class_answers.Headings(
    parts={
        "pruned": r"prun|\bcut|枝刈|カット",
        "root": r"root|^value$|根|ルート",
        "values": r"value|node|値",
    },
    main=("values", "pruned", "root"),
    if_missing=msg(
        "The file needs a header row with the columns student and version, "
        "and one or more of root, values and pruned."
    ),
)
PARTS = {
    "root": Part(msg("Root's value"), msg("The root's value was not given.")),
    "values": Part(msg("Node values"), msg("No values were given.")),
    "pruned": Part(msg("Pruned leaves"), msg("No pruned leaves were given.")),
}


def right_values(working: Working) -> str:
    return ", ".join(stated(node, working.visits[node].known) for node in working.answered)


@dataclass
class TreeMark(Mark):
    claims: dict[str, Claim] = field(default_factory=dict)
    pruned: Sequence[str] | None = None
    """The answer, as it was read."""
    first_difference: str = ""
    slip: str = ""
    """The first slip or change of rule that gives the answer."""
    right_values: str = ""
    right_pruned: str = ""

    def details(self) -> list[object]:
        root, values, pruned = map(self.answer.parts.get, PARTS)
        right = self.right_values, self.right_pruned
        return [self.first_difference, self.slip, root, values, pruned, *right]


def _mark_part(mark: TreeMark, checker: Checker, part: str, text: str) -> Iterator[Message]:
    """Record in `mark` whether this part is right, and say if it is incomplete."""
    working, reader = checker.working, checker.reader
    if part == "pruned":
        mark.pruned = reader.pruned(text)
        mark.points[part] = set(mark.pruned or ()) == set(working.pruned)
        return
    claims = reader.values(text)
    wrong = [node for node, claim in claims.items() if fit(working, node, claim) is Fit.WRONG]
    # A root that is given twice is judged by the wrong one, if either is.
    mark.claims = {**claims, **mark.claims, **{node: claims[node] for node in wrong}}
    asked = working.answered if part == "values" else [working.root]
    if part == "values" and "root" in mark.answer.parts:
        asked = asked[1:]  # The root has a mark of its own.
    missing = [node for node in asked if node not in mark.claims]
    mark.points[part] = not wrong and not missing
    if missing:
        yield msg("No value was given for {nodes}.", nodes=some_of(missing))


def _explain(mark: TreeMark, checked: Check) -> None:
    if checked.first:
        mark.first_difference = checked.first.node
        mark.notes.append(checked.first.why)
    if checked.matches.found and checked.advice:
        match = checked.matches.found[0]
        changes = (f"{name}={value}" for name, value in match.changes.items())
        mark.slip = " ".join([*changes, *filter(None, [match.slip])])
        mark.notes += [checked.advice, *match.meanings]
    mark.notes += checked.notes if checked.correct else ()


class GameScheme(Scheme):
    headings, mark_type = HEADINGS, TreeMark
    details = ("first_difference", "slip", *PARTS, "right_values", "right_pruned")

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.versions = recipe, recipe.versions
        prunes = recipe.algorithm == "alphabeta"
        self.parts = {name: part for name, part in PARTS.items() if prunes or name != "pruned"}

    def prepare(self, answers: Sequence[class_answers.Answer]) -> None:
        given = {part for answer in answers for part in answer.parts}
        if given and given.isdisjoint(self.parts):
            why = msg(
                "The file has only pruned leaves, but the search on these sheets prunes none."
            )
            raise InputError("algorithm", why)

    def algorithm_of(self, answer: class_answers.Answer) -> str:
        return self.recipe.algorithm

    def marker(self, version: int) -> Callable[[TreeMark], None]:
        checker = Checker(self.recipe.search(version))

        def fill_in(mark: TreeMark) -> None:
            mark.right_values = right_values(checker.working)
            mark.right_pruned = " ".join(checker.working.pruned)
            self.mark_parts(mark, partial(_mark_part, mark, checker))
            _explain(mark, checker.check_answer(Answer(mark.claims, mark.pruned)))

        return fill_in


def mark_class(
    data: bytes, recipe: Recipe, encoding: str | None = None, sheet: str | None = None
) -> Marks:
    return mark_file(data, GameScheme(recipe), encoding, sheet)
