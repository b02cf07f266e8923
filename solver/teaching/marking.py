"""Marks a class's answers against the graphs generated from a seed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from solver.algorithms import ALGORITHMS
from solver.classwork.marking import FOR_THE_FILE, mark_file
from solver.classwork.marks import Mark, Marks, Part, Scheme, Tally
from solver.errors import InputError
from solver.formats.class_answers import Answer, Headings
from solver.formats.reading import any_number
from solver.options import Choice
from solver.problems.graph import GraphProblem
from solver.run import Run
from solver.teaching.alternatives import describe_match
from solver.teaching.check import Checker
from solver.teaching.misprints import Order, likelier_algorithms
from solver.teaching.orders import read_order
from solver.teaching.worksheets import BY_HAND, Recipe, deal
from solver.text.messages import Message, excerpt, listed, msg

ANSWERED = Choice(
    "algorithm",
    msg("Answers are for"),
    msg("The algorithm of the rows that name none."),
    choices={name: ALGORITHMS[name].menu_title() for name in BY_HAND},
)
FOR_MARKING = (ANSWERED, *FOR_THE_FILE)
HEADINGS = Headings(
    parts={
        "cost": r"cost|コスト|費用",
        "order": r"order|expan|順",
        "path": r"path|route|経路|パス",
    },
    main=("order",),
    if_missing=msg("The file needs a header row with the columns student, version and order."),
    algorithms={
        "bfs": r"(?<![a-z])bfs|breadth|幅優先",
        "dfs": r"(?<![a-z])dfs|depth|深さ優先",
        "ucs": r"(?<![a-z])ucs|uniform([- _]?cost)?|dijkstra|(均一|一様)コスト|ダイクストラ",
        "greedy": r"greedy|gbfs|貪欲|欲張り",
        "astar": r"(?<![a-z])a[- _]?(\*|∗|star|スター)",
    },
)
PARTS = {
    "order": Part(msg("Order"), msg("No order was given.")),
    "path": Part(msg("Path"), msg("No path was given.")),
    "cost": Part(msg("Cost"), msg("No cost was given.")),
}


@dataclass
class OrderMark(Mark):
    first_difference: int | None = None
    right_order: str = ""
    names: Sequence[str] = ()
    """The order, as it was read."""

    def details(self) -> list[object]:
        return [self.first_difference, self.answer.parts.get("order"), self.right_order]


def _mark_part(
    mark: OrderMark, run: Run, checker: Checker, part: str, text: str
) -> Iterator[Message]:
    """Record in `mark` whether this part is right, and yield the feedback."""
    path, problem = run.verdict.path, run.problem
    assert path
    if part == "order":
        checked = checker.check(run.search, text)
        mark.names = checked.answer
        mark.points[part], mark.first_difference = checked.correct, checked.first_difference
        if not checked.correct:
            yield checked.reason
        fits = msg("It would be right with “{change}”.")
        if checked.partial:
            fits = msg("It would be a correct beginning with “{change}”.")
        if checked.matches:
            yield from (fits.using(change=change) for change in describe_match(checked.matches[0]))
    elif part == "path":
        mark.points[part] = read_order(text, problem) == path.states
        if not mark.points[part]:
            yield msg("The path is {path}.", path=" ".join(path.states))
    elif (cost := any_number(text)) is None:
        raise InputError(part, msg("“{text}” is not a number.", text=excerpt(text)))
    else:
        mark.points[part] = cost == problem.amount(path.cost)
        if not mark.points[part]:
            yield msg("The cost is {cost}.", cost=problem.show(path.cost))


class PathScheme(Scheme):
    headings, parts, mark_type = HEADINGS, PARTS, OrderMark
    details = ("first_difference", "order", "right_order")

    def __init__(self, recipe: Recipe, algorithm: str | None = None) -> None:
        """`algorithm` is that of the rows that name none."""
        self.recipe, self.versions = recipe, recipe.versions
        self._usual = algorithm or (recipe.algorithms[0] if len(recipe.algorithms) == 1 else "")

    def prepare(self, answers: Sequence[Answer]) -> None:
        if self._usual:
            self._named(self._usual)
        elif not any(answer.algorithm for answer in answers):
            why = msg(
                "The sheets have several algorithms, and the file names none. "
                "Choose the one that was answered, or add an algorithm column."
            )
            raise InputError("algorithm", why)
        deal(self.recipe, 1)  # The options may give no graph.

    def algorithm_of(self, answer: Answer) -> str:
        return self._named(answer.algorithm or self._usual)

    def _named(self, text: str) -> str:
        name, printed = HEADINGS.algorithm_named(text), self.recipe.algorithms
        if name is None or name not in printed:
            why = msg("The algorithm must be one of {choices}, not “{text}”.", text=excerpt(text))
            raise InputError("algorithm", why.using(choices=", ".join(printed)))
        return name

    def marker(self, version: int) -> Callable[[OrderMark], None]:
        problem, checker = GraphProblem(deal(self.recipe, version)), Checker()
        run_of = cache(lambda algorithm: Run.of(self.recipe.search(problem, algorithm)))

        def fill_in(mark: OrderMark) -> None:
            run = run_of(mark.algorithm)
            mark.right_order = " ".join(run.order())
            self.mark_parts(mark, partial(_mark_part, mark, run, checker))

        return fill_in

    def tally(self, marks: Sequence[OrderMark]) -> Tally:
        right = sum(mark.points.get("order", False) for mark in marks)
        asked = sum("order" in m.answer.parts or bool(m.answer.trouble) for m in marks)
        return Tally(msg("Right orders: {right:,} of {all:,}."), right, asked)

    def warning(self, marks: Sequence[OrderMark]) -> Message | None:
        wrong = [
            Order(mark.version, mark.algorithm, mark.names)
            for mark in marks
            if mark.version and mark.first_difference
        ]
        if not (likelier := likelier_algorithms(self.recipe, wrong)):
            return None
        return msg(
            "**These may be the wrong graphs:** the algorithms on a sheet decide its graph, and "
            "wrong answers here are right on sheets with {likelier}. If those were printed, choose "
            "them all, even to mark only one.",
            likelier=listed(ALGORITHMS[name].title for name in likelier),
        )


def mark_class(
    data: bytes,
    recipe: Recipe,
    encoding: str | None = None,
    algorithm: str | None = None,
    sheet: str | None = None,
) -> Marks:
    return mark_file(data, PathScheme(recipe, algorithm), encoding, sheet)
