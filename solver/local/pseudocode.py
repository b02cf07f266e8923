"""The pseudocode of a local search, with the lines that one step ran."""

from solver.local.algorithms.base import Event, LocalSearch
from solver.local.algorithms.hill_climbing import HillClimbing
from solver.text.code import Line
from solver.text.messages import msg


def pseudocode(search: LocalSearch, event: Event | None, gave_up: bool = False) -> list[Line]:
    """`event` is None where no one step is shown."""
    first = (
        msg("current = a random state")
        if search.problem.start is None
        else msg("current = the start")
    )
    body = (
        _climbing(search, event, gave_up)
        if isinstance(search, HillClimbing)
        else _annealing(event, gave_up)
    )
    return [
        Line(0, first, event is Event.START),
        Line(0, msg("until current is the best possible:")),
        *body,
    ]


def _climbing(search: LocalSearch, event: Event | None, gave_up: bool) -> list[Line]:
    rules = search.rules
    lines = [
        Line(
            1, msg("next = a best neighbour, with ties at random"), event not in (None, Event.START)
        ),
        Line(1, msg("if it is better: move to it"), event is Event.BETTER),
    ]
    if rules.sideways:
        level = msg("else if it is level: move, up to {most:,} in a row", most=rules.sideways)
        lines.append(Line(1, level, event is Event.LEVEL))
    if rules.restarts:
        restart = msg("else restart at random, up to {most:,} in all", most=rules.restarts)
        lines.append(Line(1, restart, event is Event.RESTART))
    return [*lines, Line(1, msg("else: stop"), gave_up)]


def _annealing(event: Event | None, gave_up: bool) -> list[Line]:
    tried = event not in (None, Event.START)
    return [
        Line(1, msg("next = a random neighbour"), tried),
        Line(1, msg("if it is no worse: move to it"), event in (Event.BETTER, Event.LEVEL)),
        Line(1, msg("else, if it is worse by d:"), event in (Event.WORSE, Event.REFUSED)),
        Line(
            2, msg("move to it with the chance exp(−d / T)"), event in (Event.WORSE, Event.REFUSED)
        ),
        Line(1, msg("T = T × cooling"), tried),
        Line(1, msg("if T is below a hundredth of its first value: stop"), gave_up),
    ]
