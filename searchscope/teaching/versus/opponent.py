"""Makes the moves of the search and of chance, until it is the visitor's turn."""

from collections.abc import Callable
from typing import NamedTuple

from solver.games.game import Player
from solver.games.recording.base import Node
from solver.games.run import GameRun
from solver.games.teaching.match import Match

MAX_MOVES_AT_ONCE = 8
"""If the visitor's turn is still further off, the page comes back for more."""

Searcher = Callable[[Match], GameRun]
"""Gives the search from a match's position, which may not have finished."""


class Thought(NamedTuple):
    """A search from one position."""

    match: Match
    run: GameRun

    @property
    def root(self) -> Node:
        root: Node = self.run.step(self.run.trace.steps).root
        return root

    @property
    def moves_at_random(self) -> bool:
        """Expectimax takes MIN to move at random, so it has no best move for MIN."""
        return self.run.search.min_plays_at_random and self.match.to_move is Player.MIN

    @property
    def best(self) -> str | None:
        """The code of the best move that the search has found, even if it was stopped."""
        root = self.root
        if self.moves_at_random:
            values = {child.name: child.known.value for child in root.children if child.known}
            name = min(values, key=values.__getitem__, default=None)
        else:
            name = root.choice.name if root.choice else None
        return None if name is None else self.match.code_of(name)

    @property
    def move(self) -> str | None:
        """The code of the move that the search makes."""
        return self.match.at_random() if self.moves_at_random else self.best

    def values(self) -> dict[str, str]:
        """What is known of each move, by its code."""
        codes = {move.name: code for code, move in self.match.moves.items()}
        return {codes[each.name]: each.known.show(7) for each in self.root.children if each.known}


class Turn(NamedTuple):
    match: Match
    thought: Thought | None = None
    """The search that the page reports: a hint, or the one behind the opponent's move."""
    is_hint: bool = False
    is_unfinished: bool = False
    """Whether more moves are to be made before the visitor's."""

    @property
    def pending(self) -> bool:
        return self.is_unfinished or bool(self.thought and not self.thought.run.finished)

    @property
    def is_visitors(self) -> bool:
        return self.match.to_move is self.match.visitor

    @property
    def hint(self) -> Thought | None:
        return self.thought if self.is_hint and not self.pending else None


def play_on(match: Match, search_from: Searcher, hint: bool = False) -> Turn:
    """Moves that have been made stand, even if this search would have made others."""
    for _ in range(MAX_MOVES_AT_ONCE):
        if match.to_move is Player.CHANCE:
            match = match.after(match.at_random())
        elif match.to_move is match.opponent:
            thought = Thought(match, search_from(match))
            if not thought.run.finished or (move := thought.move) is None:
                return Turn(match, thought)
            match = match.after(move)
        else:
            return _for_the_visitor(match, search_from, hint)
    return Turn(match, is_unfinished=True)


def _for_the_visitor(match: Match, search_from: Searcher, hint: bool) -> Turn:
    if hint and match.to_move:
        return Turn(match, Thought(match, search_from(match)), is_hint=True)
    reply, own = match.last_by(match.opponent), match.last_by(match.visitor)
    if reply is None or (own is not None and own > reply):
        return Turn(match)
    before = match.before(reply)
    return Turn(match, Thought(before, search_from(before)))
