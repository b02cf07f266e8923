"""What the page says of a match."""

from searchscope.teaching.versus.opponent import Thought, Turn
from solver.games.game import Game, Player
from solver.games.problems.in_a_row import InARow
from solver.games.teaching.match import MAX_MOVES, Match
from solver.games.values import show
from solver.text.messages import Message, excerpt, msg, sentences

_RESULTS = {"won": msg("**You win.**"), "lost": msg("**The search wins.**")}


def side(game: Game[object], player: Player) -> str:
    if isinstance(game, InARow):
        return "X" if player is Player.MAX else "O"
    return player.name


def sides(match: Match) -> Message:
    """Every value is MAX's, which a visitor who plays MIN must be told."""
    if match.visitor is Player.MAX:
        told = msg("You are **{side}**, and want a high value.")
    else:
        told = msg("You are **{side}**, and want a low value.")
    return told.using(side=side(match.game, match.visitor))


def mover(match: Match, player: Player) -> Message:
    if player is Player.CHANCE:
        return msg("chance")
    return msg("you") if player is match.visitor else msg("the search")


def result(match: Match) -> str | None:
    """For the visitor: `won`, `lost`, `drawn`, or `scored` if the values are not around 0."""
    if not match.is_over:
        return None
    value, (low, high) = match.game.value(match.state), match.game.value_range
    if not (low < 0 < high and low <= value <= high):
        return "scored"
    if not value:
        return "drawn"
    return "won" if (value > 0) == (match.visitor is Player.MAX) else "lost"


def prompt(turn: Turn) -> Message | None:
    """Whose turn it is, or how the game ended."""
    match = turn.match
    if outcome := result(match):
        value = show(match.game.value(match.state))
        worth = msg("The game is over, and is worth **{value}** to MAX.", value=value)
        if outcome == "scored":
            return worth
        told = _RESULTS.get(outcome, msg("**It is a draw.**"))
        return told if isinstance(match.game, InARow) else sentences(told, worth)
    if not match.to_move:
        return msg("**Stopped**: the game has not ended after {most:,} moves.", most=MAX_MOVES)
    if turn.is_visitors:
        return msg("**Your move**, as {side}.", side=side(match.game, match.visitor))
    return None


def news(turn: Turn) -> Message | None:
    """What has happened since the visitor's last move."""
    match, told = turn.match, []
    own = match.last_by(match.visitor)
    for ply in match.plies[0 if own is None else own + 1 :][-3:]:
        by_chance = ply.player is Player.CHANCE
        said = msg("Chance gave **{move}**.") if by_chance else msg("The search played **{move}**.")
        told.append(said.using(move=excerpt(ply.label)))
    return sentences(*told) if told and not turn.is_hint else None


def reasoning(turn: Turn) -> Message | None:
    thought = turn.thought
    if not thought or turn.pending:
        return None
    remark = _on_a_hint(thought) if turn.is_hint else _on_a_move(thought, turn.match)
    return sentences(thought.run.verdict.reason, remark)


def _label(thought: Thought, code: str) -> str:
    return excerpt(thought.match.after(code).plies[-1].label)


def _on_a_hint(thought: Thought) -> Message | None:
    best = thought.best
    if best is None or thought.run.verdict.line:
        return None
    if not thought.run.succeeded:
        return msg("The best move that it had found is **{move}**.", move=_label(thought, best))
    return msg("The move with the lowest value is **{move}**.", move=_label(thought, best))


def _on_a_move(thought: Thought, match: Match) -> Message | None:
    move = thought.move
    if move is None:
        return msg("It had not found a move. Raise the limit under Rules, or look less far ahead.")
    if move != match.plies[len(thought.match.plies)].code:
        told = msg("With these settings it would have played {move}, but the move made stands.")
        return told.using(move=_label(thought, move))
    if thought.moves_at_random:
        return msg("So it moved at random. To meet its best moves, let it play MAX.")
    return None if thought.run.succeeded else msg("It played the best move that it had found.")
