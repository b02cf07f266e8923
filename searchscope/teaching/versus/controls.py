"""The buttons by which a visitor moves: squares, columns, or a list of moves."""

from typing import NamedTuple

from searchscope.teaching.versus.opponent import Turn
from solver.games.algorithms.base import GameSearch
from solver.games.game import Player
from solver.games.problems.connect4 import ConnectFour
from solver.games.problems.in_a_row import InARow
from solver.games.teaching.match import BETWEEN_MOVES, Match
from solver.text.messages import Message, excerpt, listed, msg


class Cell(NamedTuple):
    mark: str
    """X, O, or nothing."""
    role: str
    """`winning`, `latest`, `landing` if the visitor's next piece would go here, or nothing."""


class Control(NamedTuple):
    code: str
    name: Message | str
    """All that a screen reader needs to know of it."""
    caption: str
    changes: dict[str, str] | None
    """The changes to the address that make its move, if the visitor may."""
    value: str
    is_best: bool
    cells: list[Cell]
    """From the top down."""


def _changes_to(*codes: str) -> dict[str, str]:
    return {"played": BETWEEN_MOVES.join(filter(None, codes)), "hint": ""}


def undo(match: Match) -> dict[str, str] | None:
    """Takes back the visitor's last move, and whatever followed it."""
    own = match.last_by(match.visitor)
    return None if own is None else _changes_to(match.before(own).played)


def new_game(match: Match, side: Player, search: GameSearch) -> dict[str, str]:
    """Dice that have been thrown are changed, so that the next game is another one."""
    changes = _changes_to() | {"side": side.value}
    at_random = {Player.CHANCE, *[Player.MIN] * search.min_plays_at_random} - {match.visitor}
    was_random = any(ply.player in at_random for ply in match.plies)
    return changes | ({"dice": str(match.dice % 10**9 + 1)} if was_random else {})


def layout(match: Match) -> str:
    if isinstance(match.game, InARow):
        return "upright" if isinstance(match.game, ConnectFour) else "squares"
    return "listed"


def controls(turn: Turn) -> list[Control]:
    match, hint = turn.match, turn.hint
    moves = match.moves if turn.is_visitors else {}
    values, best = (hint.values(), hint.best) if hint else ({}, None)
    if isinstance(match.game, InARow):
        places = _places(match.game, turn)
    else:
        places = {code: (excerpt(move.name), []) for code, move in moves.items()}
    found = []
    for code, (name, cells) in places.items():
        changes = _changes_to(match.played, code) if code in moves else None
        value, caption = values.get(code, ""), code if cells else str(name)
        spoken = msg("{name}; value {value}", name=name, value=value) if value else name
        found.append(Control(code, spoken, caption, changes, value, code == best, cells))
    return found


def _places(game: InARow, turn: Turn) -> dict[str, tuple[Message | str, list[Cell]]]:
    """The name and the cells of each square or column."""
    match = turn.match
    (xs, os), before = match.state, match.before(-1).state
    landing = 0
    for move in match.moves.values() if turn.is_visitors else ():
        landing |= sum(move.state) - xs - os
    roles = {
        "winning": game.winning_cells(match.state),
        "latest": xs + os - sum(before),
        "landing": landing,
    }

    def cell(column: int, row: int) -> Cell:
        bit = game.cell(column, row)
        role = next((name for name, cells in roles.items() if cells & bit), "")
        return Cell("X" if xs & bit else "O" if os & bit else "", role)

    rows = [[cell(c, r) for c in range(game.width)] for r in reversed(range(game.height))]
    if isinstance(game, ConnectFour):
        groups = [list(column) for column in zip(*rows, strict=True)]
        empty, filled = msg("Column {n}: empty"), msg("Column {n}: {marks}, from the bottom")
    else:
        groups = [[each] for row in rows for each in row]
        empty, filled = msg("Square {n}: empty"), msg("Square {n}: {marks}")
    places: dict[str, tuple[Message | str, list[Cell]]] = {}
    for n, cells in enumerate(groups, 1):
        marks = [each.mark for each in reversed(cells) if each.mark]
        places[str(n)] = (
            filled.using(n=n, marks=listed(marks)) if marks else empty.using(n=n),
            cells,
        )
    return places
