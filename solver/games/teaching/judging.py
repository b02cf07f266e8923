"""Decides whether a value that a student wrote agrees with a search, in any course's notation."""

from enum import StrEnum, auto

from solver.games.recording.depth_first import OWN_BOUND
from solver.games.teaching.answers import Claim
from solver.games.teaching.working import Working
from solver.games.values import Bound, Value


class Fit(StrEnum):
    """How a claim agrees with the search. All but `WRONG` are right."""

    SAME = auto()
    ROUNDED = auto()
    BOUND_AS_NUMBER = auto()
    """The number that the node returned, though it is only a bound."""
    VALUE_AS_BOUND = auto()
    FAIL_HARD = auto()
    """α or β, which fail-hard alpha-beta returns in place of a value beyond them."""
    TRUE_VALUE = auto()
    """The minimax value of a node for which the search finds only a bound, or nothing."""
    WRONG = auto()


def fit(working: Working, node: str, claim: Claim) -> Fit:
    visit = working.visits.get(node)
    if claim is None:
        return Fit.WRONG if visit else Fit.SAME
    is_plain = claim.bound is Bound.EXACT
    if visit:
        value, bound = visit.known
        # A value outside the window is reported as a bound by courses that test after every child.
        beyond: dict[Bound, Value] = {}
        if value <= visit.window.alpha:
            beyond[Bound.UPPER] = visit.window.alpha
        if value >= visit.window.beta:
            beyond[Bound.LOWER] = visit.window.beta
        if claim.stands_for(value):
            if claim.bound is bound:
                return Fit.SAME if claim.value == value else Fit.ROUNDED
            if is_plain:
                return Fit.BOUND_AS_NUMBER
            allowed = [*beyond, OWN_BOUND.get(working.player(node))]
            is_root = node == working.root  # Its value is the answer, so a bound will not do.
            if (
                bound is Bound.EXACT
                and working.search.prunes
                and claim.bound in allowed
                and not is_root
            ):
                return Fit.VALUE_AS_BOUND
        edges = [edge for side, edge in beyond.items() if is_plain or claim.bound is side]
        if visit.read and claim.value in edges:
            return Fit.FAIL_HARD
        if bound is Bound.EXACT:
            return Fit.WRONG
    is_true = is_plain and claim.stands_for(working.true_values[node])
    return Fit.TRUE_VALUE if is_true else Fit.WRONG
