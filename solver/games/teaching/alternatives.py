"""Finds the other rules, or the slip, that would give a wrong answer, by running each of them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from solver.games.algorithms import ALGORITHMS
from solver.games.algorithms.base import GameSearch
from solver.games.family import GAMES
from solver.games.game import Player
from solver.games.problems.tree import ARRANGE, ROOT_PLAYER
from solver.games.rules import PRUNE, SUCCESSORS, MoveOrder, Prune
from solver.games.teaching.answers import Answer
from solver.games.teaching.judging import Fit, fit
from solver.games.teaching.slips import DESCRIPTIONS, Slip, slips_of, with_players, work_with
from solver.games.teaching.working import Working, without_limits
from solver.options import describe_setting
from solver.text.messages import Message, msg

MAX_NODES_TRIED = 300_000
"""The work allowed for all the alternatives together."""
MIN_FACTS_FOR_A_PAIR = 3
"""Some pair of changes fits a shorter answer by luck."""

ALGORITHM = GAMES.options[0]
_OPTIONS = {option.name: option for option in (PRUNE, SUCCESSORS, ROOT_PLAYER, ALGORITHM)}
_PLAYERS = {Player.MAX, Player.MIN}
_MEANINGS: dict[Any, Message] = {
    Prune.TIES: msg("A value that equals α or β makes a cut."),
    Prune.STRICT: msg("A value that equals α or β makes no cut."),
    MoveOrder.LISTED: msg("The children are read from left to right."),
    MoveOrder.REVERSED: msg("The children are read from right to left."),
    "minimax": msg("Nothing is pruned, and MIN takes its lowest child."),
    "expectimax": msg("Nothing is pruned, and MIN takes the mean of its children."),
    "alphabeta": msg("Children that cannot change the root's value are pruned."),
    **dict.fromkeys(_PLAYERS, DESCRIPTIONS[Slip.SWAPPED]),
}


class Alternative(NamedTuple):
    changes: Mapping[str, str]
    """Options that override those asked for."""
    slip: Slip | None = None
    """A mistake, which no option gives."""

    @property
    def settings(self) -> list[Message]:
        """Each change in the words of the form."""
        return [describe_setting(_OPTIONS[name], value) for name, value in self.changes.items()]

    @property
    def meanings(self) -> list[Message]:
        """What a student who follows it does."""
        rules = [_MEANINGS[value] for value in self.changes.values() if value in _MEANINGS]
        return [*rules, *([DESCRIPTIONS[self.slip]] if self.slip else [])]

    def result(self) -> dict[str, Any]:
        told = " ".join(map(str, self.meanings))
        return {"options": dict(self.changes), "slip": self.slip, "explanation": told}


class Matches(NamedTuple):
    found: tuple[Alternative, ...] = ()
    tried_all: bool = True
    partial: bool = False
    """Whether they give the answer's pruned leaves, but not its values."""


def _distinct(found: tuple[Alternative, ...]) -> tuple[Alternative, ...]:
    """If two other algorithms give an answer, they do so for one reason, so the first will do."""
    kept: dict[object, Alternative] = {}
    for each in found:
        rules = (rule for rule in each.changes.items() if rule[0] != ALGORITHM.name)
        kept.setdefault((*rules, each.slip, ALGORITHM.name in each.changes), each)
    return tuple(kept.values())


class Alternatives:
    """Those of one search. Their workings are kept for the next answer."""

    def __init__(self, search: GameSearch) -> None:
        game: Any = search.problem
        self._search = search
        self._size = len(game.players)
        self._worked: dict[object, tuple[Working, set[str]]] = {}
        swapped = {node: player.opponent for node, player in game.players.items()}
        self._swapped = with_players(game, swapped)

    def matching(self, answer: Answer) -> Matches:
        """The fewest changes that give the whole answer, or else one that gives its cuts."""
        singles, pairs = self._candidates()
        is_telling = len(answer.values) + len(answer.pruned or ()) >= MIN_FACTS_FOR_A_PAIR
        allowed = MAX_NODES_TRIED // self._size
        for candidates in (singles, pairs if is_telling else []):
            found = tuple(each for each in candidates[:allowed] if self._gives(each, answer))
            tried_all, allowed = len(candidates) <= allowed, allowed - len(candidates)
            if found or not tried_all:
                return Matches(_distinct(found), tried_all)
        cuts = Answer({}, answer.pruned)
        if answer.values and answer.pruned and not self._gives(Alternative({}), cuts):
            found = tuple(each for each in singles if self._gives(each, cuts))
        return Matches(_distinct(found), partial=bool(found))

    def _changes(self) -> Iterator[tuple[str, str]]:
        """The likeliest come first, since several may give a short answer."""
        search, game = self._search, self._search.problem
        yield from ((PRUNE.name, rule) for rule in Prune if rule is not search.rules.prune)
        for name, algorithm in ALGORITHMS.items():
            if name != search.name and not algorithm.samples and algorithm.suits(game):
                yield ALGORITHM.name, name
        for order in (MoveOrder.LISTED, MoveOrder.REVERSED):
            if order is not search.rules.successors:
                yield SUCCESSORS.name, order
        if self._option_swaps_the_players():
            yield ROOT_PLAYER.name, Player(str(game.settings()[ROOT_PLAYER.name])).opponent

    def _option_swaps_the_players(self) -> bool:
        """It does not if the text names the players, or the children are sorted for them."""
        game: Any = self._search.problem
        is_as_typed = game.settings()[ARRANGE.name] == ARRANGE.default
        return is_as_typed and _PLAYERS.isdisjoint(game.tree.players.values())

    def _candidates(self) -> tuple[list[Alternative], list[Alternative]]:
        """Those that are one change away, and two. A slip counts as a change."""
        changes = list(self._changes())
        swap = () if self._option_swaps_the_players() else (Slip.SWAPPED,)

        def slips(rules: Alternative) -> list[Alternative]:
            possible = (*swap, *slips_of(self._search_for(rules)))
            return [rules._replace(slip=slip) for slip in possible]

        rules = [Alternative(dict([change])) for change in changes]
        pairs = [Alternative(dict(two)) for two in combinations(changes, 2) if len(dict(two)) == 2]
        pairs += [both for each in rules for both in slips(each)]
        return [*rules, *slips(Alternative({}))], pairs

    def _search_for(self, alternative: Alternative) -> GameSearch:
        search, changes = self._search, dict(alternative.changes)
        algorithm = ALGORITHMS[changes.pop(ALGORITHM.name, search.name)]
        swaps = changes.pop(ROOT_PLAYER.name, None) or alternative.slip is Slip.SWAPPED
        rules = replace(without_limits(search.rules), **changes)  # type: ignore[arg-type]
        return algorithm(self._swapped if swaps else search.problem, rules)

    def _gives(self, alternative: Alternative, answer: Answer) -> bool:
        key = *alternative.changes.items(), alternative.slip
        if key not in self._worked:
            self._worked[key] = work_with(self._search_for(alternative), alternative.slip)
        working, pruned = self._worked[key]
        if answer.pruned is not None and set(answer.pruned) != pruned:
            return False
        return all(fit(working, *claim) is not Fit.WRONG for claim in answer.values.items())
