"""Checks a student's values and pruned leaves, and names the rule or slip behind a wrong answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.games.algorithms.base import GameSearch
from solver.games.problems.tree import GameTree
from solver.games.teaching import feedback
from solver.games.teaching.alternatives import Alternatives, Matches
from solver.games.teaching.answers import VALUES, Answer, Reader
from solver.games.teaching.feedback import Difference, some_of
from solver.games.teaching.judging import Fit, fit
from solver.games.teaching.working import Working
from solver.text.messages import Message, excerpt, msg, sentences

MAX_MATCHES = 4


class Item(NamedTuple):
    """One thing that the answer says, as it was read."""

    node: str
    text: str
    is_right: bool


@dataclass(frozen=True)
class Check:
    values: Sequence[Item]
    pruned: Sequence[Item] | None
    """The leaves that the answer calls pruned, or None if it leaves that part out."""
    missed: Sequence[str]
    """The pruned leaves that are not in the answer's list."""
    unanswered: Sequence[str]
    """The inner nodes that the search enters, and that the answer gives no value for."""
    notes: Sequence[Message]
    """On values that are right, but are not written as the search has them."""
    prunes: bool
    last_step: int
    first: Difference | None
    matches: Matches

    @property
    def nbytes(self) -> int:
        return 5000 + 200 * sum(map(len, (self.values, self.pruned or (), self.unanswered)))

    @property
    def correct(self) -> bool:
        return self.first is None

    @property
    def step(self) -> int:
        """The step of the run at which the answer first goes wrong, or else its last."""
        return self.first.step if self.first else self.last_step

    @property
    def pruned_is_right(self) -> bool:
        return not self.missed and all(item.is_right for item in self.pruned or ())

    @property
    def reason(self) -> Message:
        if self.first:
            place = msg("Your first mistake is at step {step:,}.", step=self.step)
            return sentences(place, self.first.why)
        if self.pruned is None:
            return msg("**Correct.** Every value that you gave is right.")
        if not self.values:
            return msg("**Correct.** Those are the pruned leaves.")
        return msg("**Correct.** Your values and your pruned leaves are right.")

    @property
    def unchecked(self) -> Message | None:
        """What the answer leaves out."""
        parts = []
        if not self.values:
            parts.append(msg("You gave no values, so none was checked."))
        elif self.unanswered:
            parts.append(msg("No value was given for {nodes}.", nodes=some_of(self.unanswered)))
        if self.pruned is None and self.prunes:
            parts.append(msg("You listed no pruned leaves, so they were not checked."))
        return sentences(*parts) if parts else None

    @property
    def advice(self) -> Message | None:
        """Introduces the matches, or says that there are none."""
        if self.matches.partial:
            return msg("This would give your pruned leaves, though not all your values:")
        if self.matches.found:
            return msg("This would give your answer:")
        if self.correct:
            return None
        if self.matches.tried_all:
            return msg("No other rule or common slip gives this answer.")
        return msg("There was time to try only some other rules, and none of them makes it right.")

    def result(self) -> dict[str, Any]:
        """As `searchscope check --json` prints it."""
        pruned = {
            "correct": self.pruned_is_right,
            "answer": [item.node for item in self.pruned or ()],
            "not_pruned": [item.node for item in self.pruned or () if not item.is_right],
            "missed": list(self.missed),
        }
        values = {
            "correct": all(item.is_right for item in self.values),
            "answer": [item.text for item in self.values],
            "wrong": [item.node for item in self.values if not item.is_right],
            "unanswered": list(self.unanswered),
        }
        return {
            "correct": self.correct,
            "first_difference": self.first and self.first.node,
            "step": self.step,
            "matches": [match.result() for match in self.matches.found],
            "reason": str(self.reason),
            "notes": [str(note) for note in (*self.notes, self.unchecked) if note],
            "values": values if self.values else None,
            "pruned": None if self.pruned is None else pruned,
            "tried_all": self.matches.tried_all,
            "partial": self.matches.partial,
        }


def refuse_unless_by_hand(search: GameSearch) -> None:
    """Only a search that a student can work on paper has an answer to check."""
    if not isinstance(search.problem, GameTree):
        raise InputError("problem", msg("Only a game tree has named nodes to check."))
    if search.samples:
        why = msg(
            "Monte Carlo search plays at random, so it has no one answer to work out by hand. "
            "Choose minimax, alpha-beta or expectimax."
        )
        raise InputError("algorithm", why)


def work_out(search: GameSearch) -> Working:
    refuse_unless_by_hand(search)
    if not (working := Working(search)).finished:
        limit = "max_steps" if working.steps == search.rules.max_steps else "max_seconds"
        raise InputError(limit, msg("The search stops before it has an answer. Raise the limit."))
    return working


class Checker:
    """Checks answers about one search of a tree."""

    def __init__(self, search: GameSearch) -> None:
        self.working = work_out(search)
        self.reader, self._alternatives = Reader(self.working), Alternatives(search)

    def check(self, values: str = "", pruned: str = "") -> Check:
        answer = Answer(self.reader.values(values), self.reader.pruned(pruned))
        if not answer.values and answer.pruned is None:
            raise InputError(VALUES.name, msg("Give some values, the pruned leaves, or both."))
        return self.check_answer(answer)

    def check_answer(self, answer: Answer) -> Check:
        working, claims = self.working, answer.values
        fits = {node: fit(working, node, claim) for node, claim in claims.items()}
        listed = answer.pruned
        missed = [] if listed is None else _without(working.pruned, listed)
        first = self._first_difference(answer, fits, missed)
        matches = self._alternatives.matching(answer) if first else Matches()
        return Check(
            [
                Item(n, feedback.stated(n, c or "✗"), fits[n] is not Fit.WRONG)
                for n, c in claims.items()
            ],
            None if listed is None else [Item(n, n, n not in working.visits) for n in listed],
            missed,
            [node for node in working.answered if node not in claims],
            list(feedback.notes_on(working, fits)),
            working.search.prunes,
            working.steps,
            first,
            matches._replace(found=matches.found[:MAX_MATCHES]),
        )

    def _first_difference(
        self, answer: Answer, fits: Mapping[str, Fit], missed: Sequence[str]
    ) -> Difference | None:
        working, found = self.working, list[Difference]()

        def settled_at(node: str) -> int:
            return working.visits[working.cut_above.get(node, node)].left_at

        if missed:
            found.append(feedback.missed_cut(working, min(missed, key=settled_at)))
        if read := [leaf for leaf in answer.pruned or () if leaf in working.visits]:
            node = self._top_of_branch(min(read, key=settled_at), set(answer.pruned or ()))
            difference = feedback.false_cut(working, node)
            if working.children[node]:
                told = msg("You have every leaf under {node} pruned.", node=excerpt(node))
                difference = difference._replace(why=sentences(told, difference.why))
            found.append(difference)
        if wrong := [node for node, each in fits.items() if each is Fit.WRONG]:
            node = min(wrong, key=settled_at)
            found.append(feedback.wrong_value(working, node, answer.values[node]))
        return min(found, key=lambda difference: difference.step, default=None)

    def _top_of_branch(self, leaf: str, pruned: set[str]) -> str:
        """The highest node above a leaf whose leaves the answer calls pruned, every one."""
        working, node = self.working, leaf
        while (parent := working.parents.get(node)) and parent != working.root:
            siblings = _without(working.children[parent], [node])
            if not pruned.issuperset(working.leaves_under(*siblings)):
                break
            node = parent
        return node


def _without(names: Sequence[str], others: Sequence[str]) -> list[str]:
    unwanted = set(others)
    return [name for name in names if name not in unwanted]


def check_tree(search: GameSearch, values: str = "", pruned: str = "") -> Check:
    return Checker(search).check(values, pruned)
