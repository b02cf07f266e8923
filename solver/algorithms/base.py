"""What every algorithm has, and how the rules shape the loop that it runs."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from solver.algorithms import repeats
from solver.algorithms.frontiers import Frontier
from solver.algorithms.loop import Limit, Space, explore
from solver.algorithms.rules import Rules
from solver.problem import INFINITY, Problem, Soundness
from solver.recording.abridged import Unrecorded
from solver.recording.events import Event
from solver.recording.recorder import Recorder
from solver.text.messages import Message, msg


class Promise(NamedTuple):
    """Whether the first path found had to be a cheapest one, and why or why not."""

    holds: bool
    why: Message
    by_luck: bool = True
    """Whether a cheapest path that was not promised is a fluke."""


class Algorithm:
    """One way to search, set up for one problem under one set of rules."""

    name: ClassVar[str]
    title: ClassVar[Message]
    position: ClassVar[int] = 100
    """Its place in menus."""
    take_line: ClassVar[Message]
    """Its line of pseudocode for taking a node."""
    loop_line: ClassVar[Message] = msg("while the frontier is not empty:")
    round_line: ClassVar[Message | None] = None
    """Its line for beginning a round, if it searches in rounds."""
    meet_line: ClassVar[Message | None] = None
    """Its line for noting a meeting, if it searches from both ends."""
    why_taken: ClassVar[Message]
    """Why a node came first. It may use {g}, {h} and {f}."""
    f_name: ClassVar[str] = "g"
    """The letter for the value that it judges a node by."""
    defaults: ClassVar[Mapping[str, Any]] = {}
    """The rules in which it differs from `Rules`."""
    fixed: ClassVar[Mapping[str, Any]] = {}
    """The rules that it cannot do without, whatever is asked."""
    weighted: ClassVar[bool] = False
    informed: ClassVar[bool] = False
    """Whether it uses the heuristic."""
    ranked: ClassVar[bool] = False
    """Whether its frontier is ordered by `f`, so that ties can arise."""
    backtracks: ClassVar[bool] = False
    """Whether it follows one path, and backs up along it from a dead end."""
    keeps_cheapest: ClassVar[bool] = False
    """Whether a cheaper path to a reached state joins the frontier."""

    def __init__(self, problem: Problem[Any], rules: Rules) -> None:
        self.problem = problem
        self.rules = rules

    @classmethod
    def objection(cls, problem: Problem[Any]) -> Message | None:
        """Why it makes no sense for this problem, if it does not."""
        return None

    def ignores(self, option: str) -> bool:
        used = {
            "heuristic": self.informed,
            "weight": self.weighted,
            "ties": self.ranked,
            "reopen": self.keeps_cheapest and self.rules.repeats == "reached",
        }
        return option in self.fixed or not used.get(option, True)

    def bound_amount(self, bound: int) -> float:
        """A round's bound as a plain number."""
        return self.problem.amount(bound)

    def frontier(self, recorder: Recorder) -> Frontier:
        raise NotImplementedError

    def steps(self, recorder: Recorder) -> Iterator[None]:
        """Run the search, pausing before each step."""
        space = self.space(self.problem)
        return explore(space, self.frontier(recorder), self.repeats(recorder), recorder)

    def unrecorded(self) -> Unrecorded | None:
        """The same search with no record, if it can be run so."""
        return None

    def promise(self, soundness: Callable[[], Soundness | None]) -> Promise:
        return Promise(False, msg("{algorithm} does not look at cost.", algorithm=self.title))

    def f(self, g: int, h: int) -> int:
        """The value that a node is judged by."""
        return g

    def f_in_units(self, g: int, h: int) -> int | Decimal:
        return self.f(g, h)

    def show_f(self, g: int, h: int) -> str:
        return self.problem.show(self.f_in_units(g, h))

    @property
    def ties(self) -> str:
        """The rule for ties as it acts. Where f is g or h alone, tied nodes have the same h."""
        return "oldest" if self.rules.ties == "low-h" and self.f_name != "f" else self.rules.ties

    def space(self, problem: Problem[Any]) -> Space:
        return Space(
            starts=problem.starts(),
            moves=self.ordered_moves(problem),
            is_goal=problem.is_goal,
            h=problem.estimate if self.informed else lambda state: 0,
            out_of_bounds=self.limit(),
            test_early=self.rules.goal_test == "generate",
            solutions_wanted=self.solutions_wanted,
        )

    def ordered_moves(self, problem: Problem[Any]) -> Callable[[Any], Iterable[tuple[Any, int]]]:
        match self.rules.successors:
            case "alphabetical":
                return lambda state: sorted(problem.moves(state), key=lambda m: problem.name(m[0]))
            case "reversed":
                return lambda state: list(problem.moves(state))[::-1]
        return problem.moves

    def repeats(self, recorder: Recorder) -> repeats.Repeats:
        match self.rules.repeats:
            case "reached" if not self.keeps_cheapest:
                return repeats.FirstPath()
            case "reached" if self.rules.reopen:
                return repeats.CheapestPath()
            case "reached":
                return repeats.CheapestUntilExpanded()
            case "closed":
                return repeats.Closed()
            case "path":
                return repeats.OwnPath(recorder)
        return repeats.Repeats()

    @property
    def solutions_wanted(self) -> float:
        return math.inf if self.rules.solutions == "all" else self.rules.solutions or 1

    @property
    def never_reopens(self) -> bool:
        rules = self.rules
        return rules.repeats == "closed" or (rules.repeats == "reached" and not rules.reopen)

    @property
    def max_g(self) -> int | None:
        limit = self.rules.max_cost
        return None if limit is None else int(limit * self.problem.scale)

    @property
    def drops_dead_ends(self) -> bool:
        return self.informed and self.problem.marks_dead_ends

    def limit(self) -> Limit | None:
        max_g, max_depth, drops_dead_ends = self.max_g, self.rules.max_depth, self.drops_dead_ends

        def out_of_bounds(state: Any, depth: int, g: int) -> Event | None:
            if max_g is not None and g > max_g:
                return Event.OVER_COST
            if max_depth is not None and depth > max_depth:
                return Event.OVER_DEPTH
            if drops_dead_ends and self.problem.estimate(state) == INFINITY:
                return Event.DEAD_END
            return None

        limited = max_g is not None or max_depth is not None
        return out_of_bounds if limited or drops_dead_ends else None


def fewest_moves_promise(search: Algorithm) -> Promise:
    if search.problem.equal_costs:
        why = msg("{algorithm} finds the fewest moves, and every move costs the same.")
    else:
        why = msg("{algorithm} finds the fewest moves, but moves may differ in cost.")
    return Promise(search.problem.equal_costs, why.using(algorithm=search.title))


def admissible_promise(search: Algorithm, soundness: Soundness | None) -> Promise:
    if soundness is None:
        return Promise(False, msg("The heuristic has not been checked."))
    if not soundness.admissible:
        return Promise(False, msg("The heuristic overestimates."))
    why = msg("{algorithm} guarantees it, because h never overestimates.", algorithm=search.title)
    return Promise(True, why)
