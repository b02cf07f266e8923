"""Checks an expansion order, and looks for rules under which a wrong one would be right."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from solver.algorithms import Algorithm
from solver.driver import Recording
from solver.errors import InputError
from solver.events import DISCARDS, Event
from solver.frame import Frame
from solver.messages import Message, counted, excerpt, msg, sentences
from solver.options import Choice, describe_setting, spell
from solver.record import Record
from solver.rules import PRESET, RULES
from solver.run import Run
from solver.search import ALGORITHM, SEARCH_OPTIONS, prepare
from solver.teaching.orders import ANSWER, MOST_EXPLORED, goes_by, read_order
from solver.teaching.picks import why_absent, why_not
from solver.trace import Trace
from solver.verdict import Verdict

__all__ = ["ANSWER", "Check", "check_order", "describe_match", "read_order"]

MOST_CHANGES = 3
MOST_MATCHES = 8
MOST_EVENTS = 200_000
"""The work allowed for all the alternatives together."""
MOST_LISTED = 12
CHANGEABLE = {o.name: o for o in (*RULES, PRESET, ALGORITHM) if isinstance(o, Choice)}

Changes = dict[str, str]
"""Options to lay over those asked for. A blank one is to be left out."""


@dataclass(frozen=True)
class Check:
    correct: bool
    reason: Message
    answer: Sequence[str]
    """The names as they were read."""
    step: int
    """The step of the run just before the first difference; if there is none, its last."""
    first_difference: int | None = None
    """A place in the answer, from 1."""
    expected: str | None = None
    """The state that belongs there. None if the search was over."""
    frontier: Sequence[str] = ()
    """The head of the frontier at that moment, in the order of taking."""
    matches: Sequence[Changes] = ()
    """Each of the smallest changes that would make the answer right."""
    tried_all: bool = True
    """False if the work allowed for alternatives ran out."""

    @property
    def nbytes(self) -> int:
        return 4000 + sum(60 + len(name) for name in self.answer)

    @property
    def advice(self) -> Message | None:
        """Introduces the matches, or says that there are none."""
        if self.correct:
            return None
        if self.matches:
            return msg("It would be right with:")
        if self.tried_all:
            why = msg("It stays wrong under up to {most} changes of rule, course or algorithm.")
            return why.using(most=MOST_CHANGES)
        return msg("None of the other rules that there was time to try would make it right.")

    def result(self) -> dict[str, Any]:
        """As `searchscope check --json` prints it."""
        return {
            "correct": self.correct,
            "first_difference": self.first_difference,
            "expected": self.expected,
            "matches": list(self.matches),
            "reason": str(self.reason),
            "answer": list(self.answer),
            "frontier": list(self.frontier),
            "tried_all": self.tried_all,
        }


def check_order(search: Algorithm, answer: str, asked: Mapping[str, str] | None = None) -> Check:
    """`asked` holds the options that made the search, so that matches can be laid over them."""
    if search.informed:
        search.problem.prepare()
    names = read_order(answer, search.problem, _met(search, len(answer)))
    walk = _follow(search, names)
    if walk.correct:
        return Check(True, msg("**Correct.** That is the order."), names, len(walk.record.taken))
    run = Run(search, Recording(Trace(walk.record), None, 0), Verdict("stopped", ANSWER.help))
    before = Frame(run, run.trace.steps - walk.at_a_choice)
    name, states = search.problem.name, run.trace.states
    matches, tried_all = _matches(search, names, _options(search, asked))
    return Check(
        False,
        _reason(before, names, walk),
        names,
        before.step,
        walk.agreed + 1,
        name(states[run.trace.taken[-1]]) if walk.at_a_choice else None,
        [name(states[node]) for node in before.frontier(MOST_LISTED)],
        matches,
        tried_all,
    )


def describe_match(changes: Changes) -> list[Message]:
    """Each change in the words of the form."""
    return [describe_setting(CHANGEABLE[name], value) for name, value in changes.items() if value]


class _Walk(NamedTuple):
    record: Record
    agreed: int
    """How many names were right."""
    correct: bool = False
    at_a_choice: bool = False
    """Whether the record's last step took something other than the next name."""


def _takes(search: Algorithm, record: Record) -> Iterator[tuple[int, Any]]:
    """Take one step at a time, and give its event and state."""
    steps, over = search.steps(record), object()
    going = next(steps, over) is not over and not search.problem.obstacle()
    while going and len(record.taken) != search.rules.max_steps:
        opening = len(record.events)
        going = next(steps, over) is not over
        yield record.events[opening], record.states[record.taken[-1]]


def _met(search: Algorithm, steps: int) -> Iterator[Any]:
    record = Record()
    for _ in islice(_takes(search, record), steps):
        if len(record.events) > 5 * MOST_EXPLORED:
            break
    yield from record.states


def _follow(search: Algorithm, names: Sequence[str]) -> _Walk:
    """Search only for as long as it agrees with the names. A goal may be named or left out."""
    problem, record, agreed, passed_goal = search.problem, Record(), 0, False
    for event, state in _takes(search, record):
        passed_goal = False
        if event in DISCARDS:
            continue
        if agreed < len(names) and goes_by(problem, state, names[agreed]):
            agreed += 1
        elif event == Event.GOAL:
            passed_goal = True
        else:
            return _Walk(record, agreed, at_a_choice=True)
    if record.solutions and agreed < len(names):
        _, node, from_goal = record.solutions[-1]
        while from_goal is not None:
            node, from_goal = (
                from_goal,
                record.parent[from_goal] if record.depth[from_goal] else None,
            )
        never_taken = search.meet_line or search.rules.goal_test == "generate"
        agreed += bool(never_taken) and goes_by(problem, record.states[node], names[agreed])
    return _Walk(record, agreed, agreed == len(names), passed_goal)


def _reason(before: Frame, names: Sequence[str], walk: _Walk) -> Message:
    problem, trace = before.problem, before.trace
    if walk.agreed == len(names):
        short = counted(
            "Your {n:,} state is right, but the search goes on to **{state}**.",
            "Your {n:,} states are right, but the search goes on to **{state}**.",
            len(names),
        )
        return short.using(state=excerpt(problem.label(trace.states[trace.taken[-1]])))
    name = names[walk.agreed]
    place = msg("Your order departs at place {place:,}.", place=walk.agreed + 1)
    if not walk.at_a_choice:
        over = msg("The search is over by then, so **{yours}** is not expanded.")
        return sentences(place, over.using(yours=excerpt(name)))
    waiting = before.frontier(len(before.waiting))
    copies = [node for node in waiting if goes_by(problem, trace.states[node], name)]
    if not copies:
        return sentences(place, why_absent(before, name, name in names[: walk.agreed]))
    return sentences(place, why_not(before, min(copies, key=before.is_stale)).why)


def _options(search: Algorithm, asked: Mapping[str, str] | None) -> dict[str, str]:
    """The search's own options: those asked for, or else those that would make it again."""
    if asked is not None:
        return {o.name: asked[o.name] for o in SEARCH_OPTIONS if asked.get(o.name, "").strip()}
    rules = asdict(search.rules)
    limits = {n: spell(v) for n, v in rules.items() if n not in CHANGEABLE and v is not None}
    options = {"algorithm": search.name, **limits}
    usual = asdict(prepare(search.problem, options).rules)
    return options | {n: spell(v) for n, v in rules.items() if v != usual[n]}


def _changes(size: int, options: Mapping[str, str]) -> Iterator[Changes]:
    for chosen in combinations(CHANGEABLE.values(), size):
        # A rule given beside a course would win over it.
        cleared = {r.name: "" for r in RULES if r.name in options} if PRESET in chosen else {}
        for values in product(*(option.choices for option in chosen)):
            yield cleared | {option.name: v for option, v in zip(chosen, values, strict=True)}


def _behaviour(search: Algorithm) -> Hashable:
    unused: dict[str, Any] = {r.name: None for r in RULES if search.ignores(r.name)}
    return search.name, replace(search.rules, **unused)


def _matches(
    search: Algorithm, names: Sequence[str], options: Mapping[str, str]
) -> tuple[list[Changes], bool]:
    problem, work = search.problem, 0
    right = {_behaviour(search): False}
    matches: list[Changes] = []
    for size in range(1, MOST_CHANGES + 1):
        for changes in _changes(size, options):
            try:
                other = prepare(problem, {**options, **changes})
            except InputError:
                continue
            if other.informed and not problem.is_prepared():
                continue
            if (behaviour := _behaviour(other)) not in right:
                if work > MOST_EVENTS:
                    return matches[:MOST_MATCHES], False
                walk = _follow(other, names)
                right[behaviour], work = walk.correct, work + len(walk.record.events)
            if right[behaviour]:
                matches.append(changes)
        if matches:
            break
    return matches[:MOST_MATCHES], True
