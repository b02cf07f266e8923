"""The sentence for each step of a Monte Carlo search."""

from solver.games.game import Player
from solver.games.recording.base import Event
from solver.games.recording.playouts import PlayoutStep
from solver.games.values import show
from solver.text.messages import Message, counted, msg, sentences


def narrate(step: PlayoutStep) -> Message:
    node = step.node
    match step.event:
        case Event.START:
            return msg("The search will play random games from **{node}**.", node=node.label)
        case Event.SELECT:
            return sentences(_selection(step), _why_it_stops(step))
        case Event.EXPAND if step.adds_a_node:
            return msg("**Expansion** adds **{node}** to the tree.", node=node.label)
        case Event.EXPAND:
            return msg("**Expansion** has nothing to add, since {node} is a leaf.", node=node.label)
        case Event.PLAYOUT:
            return _playout(step)
    told = msg("**Back-up** adds a visit, and the result **{value}**, to each node on the path.")
    return told.using(value=show(step.outcome))


def _selection(step: PlayoutStep) -> Message:
    node = step.node
    if not node.parent:
        return msg("**Selection** stays at **{node}**.", node=node.label)
    if not (terms := node.ucb_terms):
        return msg("**Selection** ends at **{node}**, which chance picked.", node=node.label)
    score, bonus = terms
    return msg(
        "**Selection** ends at **{node}**, which has the highest UCB for {player}: "
        "{score} + {bonus} = **{ucb}**.",
        node=node.label,
        player=node.parent.player.shown,
        score=show(score),
        bonus=show(bonus),
        ucb=show(score + bonus),
    )


def _why_it_stops(step: PlayoutStep) -> Message:
    if not step.adds_a_node:
        return msg("It is a leaf.")
    if step.node.player is Player.CHANCE:
        return msg("From there, chance picks a move that is not yet in the tree.")
    return msg("It has a move that has not been tried.")


def _playout(step: PlayoutStep) -> Message:
    moves, value = step.played_out, show(step.outcome)
    if not moves:
        return msg("The **playout** needs no moves. Its result is **{value}**.", value=value)
    return counted(
        "The **playout** makes {n:,} random move from {node}. Its result is **{value}**.",
        "The **playout** makes {n:,} random moves from {node}. Its result is **{value}**.",
        len(moves),
        node=step.node.label,
        value=value,
    )
