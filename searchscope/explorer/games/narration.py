"""The sentence for each step of minimax, alpha-beta and expectimax."""

from solver.games.game import Player
from solver.games.recording.base import Event, Status
from solver.games.recording.depth_first import CallNode, DepthFirstStep
from solver.games.values import Bound, Known, show
from solver.text.messages import Message, counted, listed, msg, sentences

MAX_LISTED = 4
_WORTH = {
    Bound.EXACT: msg("**{node}** is worth **{value}**."),
    Bound.LOWER: msg("**{node}** is worth at least **{value}**."),
    Bound.UPPER: msg("**{node}** is worth at most **{value}**."),
}
_PARENT_WORTH = {
    Bound.LOWER: msg("So its parent, {node}, is worth at least **{value}**."),
    Bound.UPPER: msg("So its parent, {node}, is worth at most **{value}**."),
}


def narrate(step: DepthFirstStep) -> Message:
    node = step.node
    match step.event:
        case Event.START:
            return msg("The search will find what **{node}** is worth to MAX.", node=node.label)
        case Event.ENTER:
            return sentences(_entering(node), _inheritance(step))
        case Event.LEAF:
            return sentences(_reading(node), _effect_on_parent(step))
        case Event.CUT:
            return _cut(step)
    return sentences(_returning(node), _effect_on_parent(step))


def _worth(node: CallNode, known: Known) -> Message:
    return _WORTH[known.bound].using(node=node.label, value=show(known.value))


def _entering(node: CallNode) -> Message:
    if node.player is Player.MAX:
        told = msg("Entered **{node}**, where MAX picks the highest value.")
    elif node.player is Player.MIN:
        told = msg("Entered **{node}**, where MIN picks the lowest value.")
    elif node.step.game.player(node.state) is Player.MIN:
        told = msg("Entered **{node}**, where MIN picks at random, so its value is the mean.")
    else:
        told = msg("Entered **{node}**, where chance picks, so its value is the weighted mean.")
    return told.using(node=node.label)


def _inheritance(step: DepthFirstStep) -> Message | None:
    if not step.search.prunes:
        return None
    told = msg("It starts with α = **{alpha}** and β = **{beta}**.")
    return told.using(alpha=show(step.windows[-1].alpha), beta=show(step.windows[-1].beta))


def _reading(node: CallNode) -> Message:
    if node.is_cut_off:
        told = msg("**{node}** is at the depth limit, so it takes its estimate, **{value}**.")
    elif node.step.game.start_name:
        told = msg("The leaf **{node}** is worth **{value}**.")
    else:
        told = msg("At **{node}** the game is over, and is worth **{value}**.")
    return told.using(node=node.label, value=show(node.returned.value))


def _returning(node: CallNode) -> Message:
    known, children = node.returned, node.returned_children
    if known.bound is not Bound.EXACT:
        return sentences(_worth(node, known), msg("A cut below it hides its exact value."))
    if choice := node.choice:
        told = msg("**{node}** is worth **{value}**: {player} picks {child}.", child=choice.label)
        return told.using(node=node.label, value=show(known.value), player=node.player.shown)
    if len(children) > MAX_LISTED:
        return _worth(node, known)
    terms = weighted_terms(children)
    told = msg("**{node}** is worth {terms} = **{value}**.", node=node.label, terms=terms)
    return told.using(value=show(known.value))


def weighted_terms(children: list[CallNode]) -> str:
    """The sum that gives a chance node its value."""
    return " + ".join(f"{child.chance} × {_in_brackets(child.returned)}" for child in children)


def _in_brackets(known: Known) -> str:
    return f"({known})" if known.value < 0 else str(known)


def _effect_on_parent(step: DepthFirstStep) -> Message | None:
    node, parent = step.node, step.node.parent
    if not parent:
        return None
    if parent.player is Player.CHANCE:
        told = msg("The weighted sum at {node} is now {sum}.", node=parent.label)
        return told.using(sum=show(parent.sum_so_far))
    window, known, player = step.windows[-2], parent.known, parent.player.shown
    if not (known and parent.is_bounded_by(node)):
        return msg("{player} already has as good a choice.", player=player)
    change = None
    if node is window.alpha_from:
        change = msg("α rises to {value}.", value=show(window.alpha))
    elif node is window.beta_from:
        change = msg("β falls to {value}.", value=show(window.beta))
    told = _PARENT_WORTH[known.bound].using(node=parent.label, value=show(known.value))
    return sentences(told, _unpruned_tie(step) or change)


def _unpruned_tie(step: DepthFirstStep) -> Message | None:
    """Under strict pruning, a value that only reaches the bound closes the window and goes on."""
    window, parent = step.windows[-2], step.path[-2]
    if window.alpha == window.beta and len(parent.returned_children) < len(parent.children):
        return msg("Now α = β, but a tie does not prune under this rule.")
    return None


def _cut(step: DepthFirstStep) -> Message:
    node, window = step.node, step.windows[-1]
    if node.player is Player.MIN:
        rival, bound, source = Player.MAX, window.alpha, window.alpha_from
        told = msg(
            "**{node}** is worth at most **{value}**, but MAX can already get **{bound}** "
            "through {source}."
        )
    else:
        rival, bound, source = Player.MIN, window.beta, window.beta_from
        told = msg(
            "**{node}** is worth at least **{value}**, but MIN can already hold MAX to "
            "**{bound}** through {source}."
        )
    value = node.returned.value
    told = told.using(value=show(value), bound=show(bound), source=_where(source, node))
    if value == bound:
        so = msg("{player} gains nothing by {node}.")
    else:
        so = msg("{player} will never let play reach {node}.")
    so = so.using(player=rival.shown, node=node.label)
    return sentences(told.using(node=node.label), so, _pruned(node))


def _where(source: CallNode, node: CallNode) -> Message | str:
    """In a board game, the same move has the same name at every depth."""
    if source.step.game.start_name or source.depth == node.depth:
        return source.label
    return msg("{move} at depth {depth}", move=source.label, depth=source.depth)


def _pruned(node: CallNode) -> Message:
    names = [child.label for child in node.in_search_order() if child.status is Status.PRUNED]
    if len(names) > MAX_LISTED:
        return msg("So its other **{n:,}** children are pruned.", n=len(names))
    told = counted("So **{names}** is pruned.", "So **{names}** are pruned.", len(names))
    *others, last = names
    return told.using(names=msg("{a} and {b}", a=listed(others), b=last) if others else last)
