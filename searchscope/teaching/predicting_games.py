"""What the Predict page says of a game search. None of it may give the next answer away."""

from fractions import Fraction

from searchscope.explorer.games.narration import narrate, weighted_terms
from searchscope.explorer.tables import MAX_ROWS, Cell, Row, Table
from solver.games.game import Player
from solver.games.recording.base import Status
from solver.games.recording.depth_first import CallNode
from solver.games.teaching.predict import PRUNED, Answer, Ask, Question, names_the_value
from solver.games.values import Bound, show
from solver.text.messages import Message, listed, msg, sentences

MAX_TERMS = 9
_PROMPTS = {
    Ask.VALUE: msg("**What does the search find {node} to be worth?**"),
    Ask.BOUND: msg("**What does the search know of {node}'s value so far?**"),
    Ask.PRUNING: msg("**Is the next child, {child}, pruned?**"),
}
_OPENINGS = {"right": msg("**Right.**"), "wrong": msg("**Not quite.**")}
_CONCLUSIONS = {
    Bound.EXACT: msg("So **{node}** is worth **{value}**."),
    Bound.LOWER: msg("So **{node}** is worth at least **{value}**."),
    Bound.UPPER: msg("So **{node}** is worth at most **{value}**."),
}


def prompt(question: Question) -> Message:
    child = question.next_child.label if question.ask is Ask.PRUNING else ""
    return _PROMPTS[question.ask].using(node=question.node.label, child=child)


def spellings(question: Question) -> Message:
    """The same for every question of a search, so that it gives nothing away."""
    if question.step.search.prunes:
        return msg("Type a number or a bound, such as 7, -1/2, <= 7 or >= 7.")
    return msg("Type a number, such as 7, -1/2 or 0.33.")


def setting(question: Question) -> Message:
    """Who moves at the node, and its window."""
    node, window = question.node, question.window
    if node.player is not Player.CHANCE:
        who = msg("{player} chooses at {node}.", player=node.player.shown)
    elif question.step.game.player(node.state) is Player.MIN:
        who = msg("MIN moves at random at {node}.")
    else:
        who = msg("Chance chooses at {node}.")
    equals = "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"
    alpha, beta = "α" + equals + show(window.alpha), "β" + equals + show(window.beta)
    bounds = msg("It was entered with {alpha} and {beta}.", alpha=alpha, beta=beta)
    return sentences(who.using(node=node.label), bounds if question.step.search.prunes else None)


def children(question: Question) -> Table:
    """In the order of the search. A large game's picture may not have room for them all."""
    node, asks_for_a_child = question.node, question.ask is Ask.PRUNING
    by_chance, rows = node.player is Player.CHANCE, []
    asked = question.next_child if asks_for_a_child else None
    for child in node.in_search_order():
        value: Cell = str(child.returned) if child.status is Status.DONE else msg("not yet read")
        rows.append(Row([child.label, *[str(child.chance)] * by_chance, value], child is asked))
    headings = [msg("node"), *[msg("probability")] * by_chance, msg("value")]
    # Every child that has returned is needed for the answer.
    shown = max(MAX_ROWS, len(node.returned_children) + 1)
    left_out = msg("… and {more:,} more", more=len(rows) - shown) if rows[shown:] else None
    title = msg("The children of {node}", node=node.label)
    return Table(title, headings, rows[:shown], headline=None, left_out=left_out)


def summary(answer: Answer) -> Message | str:
    """The answer in a word or two."""
    question, guess = answer.question, answer.guess
    if guess:
        # A right answer may have left out its sign, and a bound is never shown as a value.
        shown = question.known if answer.mark == "right" else guess
        return f"{question.node.label} {'= ' if shown.bound is Bound.EXACT else ''}{shown}"
    told = msg("{node} pruned") if answer.text == PRUNED else msg("{node} searched")
    return told.using(node=question.next_child.label)


def feedback(answer: Answer) -> Message:
    opening = _OPENINGS.get(answer.mark, msg("**True, but not what the search knows.**"))
    return sentences(opening, why(answer))


def why(answer: Answer) -> Message:
    question = answer.question
    if question.ask is Ask.PRUNING:
        return _why_pruned(question) if question.is_pruned else _why_searched(question)
    node, known = question.node, question.known
    conclusion = _CONCLUSIONS[known.bound].using(node=node.label, value=show(known.value))
    return sentences(_working(node), _why_a_bound(question), conclusion, _slip(answer))


def _working(node: CallNode) -> Message:
    returned = node.returned_children
    if node.player is Player.CHANCE:
        terms = weighted_terms(returned[:MAX_TERMS])
        more = " + …" if returned[MAX_TERMS:] else ""
        return msg("Each child counts by its probability: {terms}.", terms=terms + more)
    assert node.choice
    if len(returned) == 1:
        told = msg("{player} can already choose {child}, whose value is {value}.")
    elif node.player is Player.MAX:
        told = msg("MAX picks the highest of {values}, which is {child}'s.")
    else:
        told = msg("MIN picks the lowest of {values}, which is {child}'s.")
    values = [str(child.returned) for child in returned]
    return told.using(
        values=listed([*values[:MAX_TERMS], *["…"] * (len(values) > MAX_TERMS)]),
        value=values[0],
        player=node.player.shown,
        child=node.choice.label,
    )


def _why_a_bound(question: Question) -> Message | None:
    if question.ask is Ask.VALUE:
        is_exact = question.known.bound is Bound.EXACT
        return None if is_exact else msg("A cut below it hides its exact value.")
    if question.node.player is Player.MAX:
        return msg("The children that are left could only raise that.")
    return msg("The children that are left could only lower that.")


def _slip(answer: Answer) -> Message | None:
    """What the answer suggests has been mixed up."""
    question, guess, node = answer.question, answer.guess, answer.question.node
    assert guess
    known, values = question.known, [child.returned.value for child in node.returned_children]
    if guess.bound is not known.bound and names_the_value(question, guess):
        if answer.mark != "right":
            return msg("Your number is right, but its sign points the other way.")
        if known.bound is Bound.EXACT:
            return msg("That is exact, so it needs no sign.")
        return msg("That is only a bound, so it is written {known}.", known=str(known))
    if answer.mark != "wrong":
        return None
    if node.player is Player.CHANCE:
        is_plain_mean = guess.stands_for(sum(values, Fraction()) / len(values))
        return msg("You gave each child the same weight.") if is_plain_mean else None
    worst = node.player.opponent.best
    return msg("You took the other player's choice.") if guess.value == worst(values) else None


def _why_pruned(question: Question) -> Message:
    step = question.step
    return narrate(step.trace.step(step.search, question.answered_at))


def _why_searched(question: Question) -> Message:
    node = question.node
    assert node.choice
    value, bound = node.choice.returned.value, question.rival_bound
    if value == bound:
        told = msg("The best value at {node} so far, {value}, only ties with {name}.")
        told = sentences(
            told.using(node=node.label, value=show(value), name=_rival_name(node)),
            msg("Under this rule, a tie does not prune."),
        )
    else:
        if node.player is Player.MIN:
            told = msg("The lowest value at {node} so far, {value}, is still above α = {bound}.")
        else:
            told = msg("The highest value at {node} so far, {value}, is still below β = {bound}.")
        told = told.using(node=node.label, value=show(value), bound=show(bound))
    return sentences(told, msg("So **{child}** is searched.", child=question.next_child.label))


def _rival_name(node: CallNode) -> str:
    return "α" if node.player is Player.MIN else "β"
