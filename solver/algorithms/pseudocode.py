"""The pseudocode of a search under its rules. Each line lists the events that it reports."""

from dataclasses import dataclass, replace

from solver.algorithms import Algorithm
from solver.recording.events import CUTS, DISCARDS, REPEATS, TAKES, Event
from solver.text.messages import Message, msg


@dataclass(frozen=True)
class Line:
    indent: int
    text: Message
    events: tuple[Event, ...] = ()
    tests: bool = False
    """Whether it tests the node that was taken."""


def pseudocode(search: Algorithm) -> list[Line]:
    rules, meet = search.rules, search.meet_line
    early = rules.goal_test == "generate"
    goal = msg("if it is a goal: return its path")
    discard, skip = _repeat_lines(search)
    limited = rules.max_cost is not None or rules.max_depth is not None
    if search.round_line:
        cut = msg("if it is over the bound: cut it off")
        cut = msg("if it is over a limit or the bound: cut it off") if limited else cut
    else:
        cut = msg("if it is over a limit: cut it off")
    start = msg("put the start on the frontier")
    if meet or early:
        both_ends = msg("put the start on one frontier, the goals on another")
        start = both_ends if meet else msg("test the start, and put it on the frontier")
    each = {
        "listed": msg("for each successor:"),
        "alphabetical": msg("for each successor, in alphabetical order:"),
        "reversed": msg("for each successor, in reverse order:"),
    }[rules.successors]
    lines = [
        Line(0, start, (Event.START,)),
        Line(0, search.loop_line),
        Line(1, _take_line(search), TAKES),
        discard and Line(1, discard, DISCARDS, tests=True),
        not (early or meet) and Line(1, goal, (Event.GOAL,), tests=True),
        Line(1, each, (Event.EXPAND,)),
        skip and Line(2, skip, REPEATS),
        (limited or search.round_line) and Line(2, cut, CUTS),
        search.drops_dead_ends and Line(2, msg("if its h is ∞: cut it off"), (Event.DEAD_END,)),
        early and Line(2, goal, (Event.FOUND,)),
        Line(2, msg("add it to the frontier"), (Event.ADD,)),
        meet and Line(2, meet),
    ]
    kept = [line for line in lines if isinstance(line, Line)]
    if search.round_line:
        return [
            Line(0, search.round_line),
            *(replace(line, indent=line.indent + 1) for line in kept),
        ]
    return kept


def _take_line(search: Algorithm) -> Message:
    if search.ignores("ties"):
        return search.take_line
    return {
        "low-h": msg("{take} (ties: low h)"),
        "oldest": msg("{take} (ties: oldest)"),
        "newest": msg("{take} (ties: newest)"),
        "alphabetical": msg("{take} (ties: A to Z)"),
    }[search.ties].using(take=search.take_line)


def _repeat_lines(search: Algorithm) -> tuple[Message | None, Message | None]:
    """The test of a node that is taken, and of a successor."""
    stale = msg("if a cheaper copy is known: discard it")
    match search.rules.repeats:
        case "reached" if not search.keeps_cheapest:
            return None, msg("if it was reached before: skip it")
        case "reached" if search.rules.reopen:
            return stale, msg("if it was reached as cheaply before: skip it")
        case "reached":
            return stale, msg("if expanded, or reached as cheaply: skip it")
        case "closed":
            return (
                msg("if its state was expanded: discard it"),
                msg("if its state was expanded: skip it"),
            )
        case "path":
            return None, msg("if it is on its own path: skip it")
    return None, None
