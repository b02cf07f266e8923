"""Predicting a stretch of a game search: the questions, and how each answer fared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from math import isinf
from typing import Literal, NamedTuple

from solver.errors import InputError
from solver.games.game import Player
from solver.games.recording.base import Event
from solver.games.recording.depth_first import CallNode, DepthFirstStep, DepthFirstTrace, Window
from solver.games.run import GameRun
from solver.games.teaching.guesses import Guess, read_guess
from solver.games.values import Bound, Known, Value
from solver.text.messages import msg

PRUNED, SEARCHED = "pruned", "searched"
"""The two answers to a question about pruning."""
MAX_EFFORT = 30_000
"""A practice ends early once the paths of its steps have had this many nodes, in a deep tree."""

Mark = Literal["right", "tie", "wrong"]
"""A `tie` is an answer that is true, but is not what the search knows."""


class Ask(Enum):
    VALUE = auto()
    """What a node is worth, when all its children have returned."""
    BOUND = auto()
    """What is known of a node that has children left, when one has just changed its bound."""
    PRUNING = auto()


class _Hidden(Known):
    def show(self, longest: int = 16) -> str:
        return "?"


@dataclass(frozen=True)
class Question:
    ask: Ask
    step: DepthFirstStep
    """The step that it is answered from, at which one of the node's children returned."""

    @property
    def node(self) -> CallNode:
        return self.step.path[-2]

    @property
    def answered_at(self) -> int:
        """The step at which the explorer shows the answer."""
        return self.step.number + (self.ask is not Ask.BOUND)

    @property
    def window(self) -> Window:
        """The node's α and β when it was entered. Later ones would give its value away."""
        return self.step.windows[-3] if self.node.parent else Window()

    @property
    def rival_bound(self) -> Value:
        """The end of the window that can cut the node's search short."""
        return self.window.alpha if self.node.player is Player.MIN else self.window.beta

    @property
    def next_child(self) -> CallNode:
        return self.node.in_search_order()[len(self.node.returned_children)]

    @property
    def is_pruned(self) -> bool:
        return self.step.trace.event(self.step.number + 1) is Event.CUT

    @property
    def known(self) -> Known:
        """What the search knows of the node's value, once the question is answered."""
        known = self.node.returned if self.ask is Ask.VALUE else self.node.known
        return known or self.node.returned_children[-1].returned

    def as_posed(self) -> DepthFirstStep:
        """The step as it is drawn: the node is the current one, and no answer is shown."""
        posed = DepthFirstStep(self.step.search, self.step.trace, self.step.number)
        posed.windows = [*posed.windows[:-2], self.window]
        posed.path.pop()
        if self.ask is not Ask.PRUNING:
            posed.node.known = _Hidden(0)
        return posed


class Answer(NamedTuple):
    question: Question
    text: str
    mark: Mark
    guess: Guess | None = None
    """None if the question was about pruning."""


@dataclass
class Practice:
    step: int
    """The step that it has got to."""
    answers: list[Answer] = field(default_factory=list)
    question: Question | None = None
    unreadable: str | None = None
    """The last answer, if it is not a value. It does not count, and the question stands."""

    def count(self, mark: Mark) -> int:
        return sum(answer.mark == mark for answer in self.answers)


def practise(run: GameRun, step: int, answers: Sequence[str], questions: int) -> Practice:
    """Ask about the steps after this one, until the answers or the questions run out."""
    if not isinstance(run.trace, DepthFirstTrace):
        why = msg("Monte Carlo search plays at random, so it cannot be predicted. Choose another.")
        raise InputError("algorithm", why)
    practice = Practice(min(step, run.trace.steps))
    for reached, question in _stretch(run, run.trace, practice.step):
        answered = len(practice.answers)
        if answered == questions and question:
            break
        practice.step = reached
        if not question:
            continue
        text = answers[answered] if answered < len(answers) else None
        if text is not None and (answer := judge(question, text)):
            practice.answers.append(answer)
            continue
        if text is not None and (question.ask is Ask.PRUNING or answers[answered + 1 :]):
            raise InputError("answers", msg("These answers were given in a different search."))
        practice.question, practice.unreadable = question, text
        break
    return practice


def _stretch(
    run: GameRun, trace: DepthFirstTrace, first: int
) -> Iterator[tuple[int, Question | None]]:
    """Each question with the step that answers it, and last of all the step at which they end."""
    effort = 0
    for number in range(max(first, 1), trace.steps):
        if effort > MAX_EFFORT:
            yield number, None
            return
        effort += 1
        if _may_raise_a_question(trace, number, run.search.prunes):
            step = trace.step(run.search, number)
            effort += len(step.path)
            for question in _questions_at(step):
                if question.answered_at > first:
                    yield question.answered_at, question
    yield trace.steps, None


def _may_raise_a_question(trace: DepthFirstTrace, number: int, prunes: bool) -> bool:
    """Read from the trace alone, which is far quicker than making the step."""
    if trace.event(number) is Event.ENTER:
        return False
    if trace.event(number + 1) is not Event.RETURN:
        return prunes
    is_an_only_child = trace.rows.item(number) == trace.rows.item(number + 1) + 1
    return not is_an_only_child


def _questions_at(step: DepthFirstStep) -> Iterator[Question]:
    if step.trace.event(step.number + 1) is Event.RETURN:
        yield Question(Ask.VALUE, step)
        return
    pruning, child = Question(Ask.PRUNING, step), step.node
    if isinf(pruning.rival_bound):  # Nothing can be pruned yet.
        return
    if pruning.node.is_bounded_by(child):
        yield Question(Ask.BOUND, step)
    yield pruning


def judge(question: Question, text: str) -> Answer | None:
    """None if the text is no answer to this kind of question."""
    if question.ask is Ask.PRUNING:
        if text not in (PRUNED, SEARCHED):
            return None
        is_right = (text == PRUNED) == question.is_pruned
        return Answer(question, text, "right" if is_right else "wrong")
    guess = read_guess(text)
    return guess and Answer(question, text, _mark(question, guess), guess)


def _mark(question: Question, guess: Guess) -> Mark:
    known = question.known
    # Courses differ on whether a bound is written with its sign, so only the wrong sign counts.
    signs_agree = len({guess.bound, known.bound} - {Bound.EXACT}) < 2
    if signs_agree and names_the_value(question, guess):
        return "right"
    if _follows(guess, known):
        return "tie"
    has_visible_leaves = bool(question.step.game.start_name)
    if known.bound is not Bound.EXACT and has_visible_leaves:
        true_value = _minimax(question.node)
        if _follows(guess, Known(true_value)):
            return "tie"
    return "wrong"


def names_the_value(question: Question, guess: Guess) -> bool:
    """Whether the number is right, whatever its sign."""
    value = question.known.value
    children = [child.returned.value for child in question.node.returned_children]
    if question.node.player is not Player.CHANCE:
        # 2.5 is not 2.54 rounded, if another child is worth 2.5.
        return guess.value == value if guess.value in children else guess.stands_for(value)
    # A mean may have been worked out from the picture, where long fractions are rounded.
    rounded = [abs(Fraction(each)) for each in children if 100 % Fraction(each).denominator]
    return guess.stands_for(value, max(rounded, default=Fraction()) / 200)


def _follows(guess: Guess, known: Known) -> bool:
    """Whether the guess must be true, if this is known."""
    if known.bound not in (Bound.EXACT, guess.bound):
        return False
    if guess.bound is Bound.UPPER:
        return known.value <= guess.value
    return known.value >= guess.value if guess.bound is Bound.LOWER else known.value == guess.value


def _minimax(top: CallNode) -> Value:
    """The value from all the leaves, even those that the search has not read."""
    nodes = [top]
    for node in nodes:
        nodes.extend(node.children)
    values: dict[CallNode, Value] = {}
    for node in reversed(nodes):
        below = [values[child] for child in node.children]
        values[node] = node.player.best(below) if below else node.leaf_value or 0
    return values[top]
