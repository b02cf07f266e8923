"""The pseudocode of a search under its rules. Each line lists the events that it reports."""

from dataclasses import dataclass

from solver.algorithms import Algorithm
from solver.events import CUTS, DISCARDS, REPEATS, TAKES, Event
from solver.messages import Message, msg


@dataclass(frozen=True)
class Line:
    indent: int
    text: Message
    events: tuple[Event, ...] = ()


def pseudocode(search: Algorithm) -> list[Line]:
    rules = search.rules
    early = rules.goal_test == "generate"
    goal = msg("if it is a goal: return its path")
    discard, skip = _repeat_lines(search)
    limited = rules.max_cost is not None or rules.max_depth is not None
    lines = [
        Line(0, msg("put the start on the frontier"), (Event.START,)),
        Line(0, msg("while the frontier is not empty:")),
        Line(1, search.take_line, TAKES),
        discard and Line(1, discard, DISCARDS),
        not early and Line(1, goal, (Event.GOAL,)),
        Line(1, msg("for each successor:"), (Event.EXPAND,)),
        skip and Line(2, skip, REPEATS),
        limited and Line(2, msg("if it is over a limit: skip it"), CUTS),
        early and Line(2, goal, (Event.FOUND,)),
        Line(2, msg("add it to the frontier"), (Event.ADD,)),
    ]
    return [line for line in lines if isinstance(line, Line)]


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
