"""One or two sentences for each step of a local search, and the table of its latest moves."""

from bisect import bisect_right

from searchscope.explorer.tables import Cell, Row, Table
from solver.local.algorithms.base import Event, LocalSearch, Step
from solver.local.algorithms.hill_climbing import HillClimbing, best_neighbours
from solver.local.problem import show
from solver.local.traces import Outcome, Trials, Walk
from solver.local.verdict import why_stuck
from solver.text.messages import Message, counted, msg, sentences

MAX_MOVES = 12
OUTCOMES = {
    Outcome.FOUND: msg("succeeded"),
    Outcome.STUCK: msg("stuck"),
    Outcome.STOPPED: msg("stopped"),
}
_EVENTS = {
    Event.START: msg("start"),
    Event.BETTER: msg("better"),
    Event.LEVEL: msg("sideways"),
    Event.WORSE: msg("worse"),
    Event.REFUSED: msg("not taken"),
    Event.RESTART: msg("restart"),
}


def show_chance(chance: float) -> str:
    """A chance that is not 0 or 1 is never rounded to either.

    >>> [show_chance(each) for each in (1, 0.9999, 0.3679, 1e-9)]
    ['100%', '>99.9%', '36.8%', '<0.1%']
    """
    if chance == 1:
        return "100%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def show_temperature(temperature: float) -> str:
    return f"{temperature:,.0f}" if temperature >= 100 else f"{temperature:.3g}"


def _start(search: LocalSearch, step: Step) -> Message:
    problem = search.problem
    told = (
        msg("The random start has **{value}**.")
        if problem.start is None
        else msg("The start has **{value}**.")
    )
    return sentences(told.using(value=problem.describe(step.value)), problem.reading_note)


def _climb(search: LocalSearch, walk: Walk, number: int) -> Message:
    problem, before, step = search.problem, walk.taken[number - 1], walk.taken[number]
    value = problem.describe(step.value)
    if not step.tried:
        told = msg(
            "Stuck: {why}. **Restart** {count:,} of {most:,} "
            "jumps to a random state, with **{value}**."
        )
        count, why = bisect_right(walk.restarts_at, number), why_stuck(search, before)
        return told.using(why=why, count=count, most=search.rules.restarts, value=value)
    told = msg("Move **{move}**. That is better: **{value}**, against {before}.")
    if step.event is Event.LEVEL:
        told = msg(
            "No move is better, so move **{move}**, which keeps **{value}**. "
            "That is sideways move {count:,} of {most:,}."
        )
        told = told.using(count=step.level_moves, most=search.rules.sideways)
    move, ties = (
        problem.describe_move(before.state, step.tried.move),
        len(best_neighbours(problem, before.state)),
    )
    drawn = msg("It is drawn from {count:,} equally good moves.", count=ties) if ties > 1 else None
    return sentences(told.using(move=move, before=show(before.value), value=value), drawn)


def _anneal(search: LocalSearch, before: Step, step: Step) -> Message:
    assert step.tried and step.temperature and step.chance is not None
    problem, temperature = search.problem, show_temperature(step.temperature)
    tried = msg(
        "At T = **{temperature}**, try **{move}**, which gives {value}.", temperature=temperature
    )
    tried = tried.using(
        move=problem.describe_move(before.state, step.tried.move),
        value=problem.describe(step.tried.value),
    )
    if step.event in (Event.BETTER, Event.LEVEL):
        return sentences(tried, msg("That is no worse, so it is **taken**: its chance is 100%."))
    chance = msg(
        "That is worse by {loss}, so its chance, exp(−{loss} / {temperature}), is **{chance}**."
    )
    loss = show(-problem.gain(before.value, step.tried.value))
    chance = chance.using(loss=loss, temperature=temperature, chance=show_chance(step.chance))
    return sentences(
        tried,
        chance,
        msg("It is **taken**.") if step.event is Event.WORSE else msg("It is **not taken**."),
    )


def narrate(search: LocalSearch, walk: Walk, number: int) -> Message:
    if not number:
        return _start(search, walk.taken[0])
    if isinstance(search, HillClimbing):
        return _climb(search, walk, number)
    return _anneal(search, walk.taken[number - 1], walk.taken[number])


def narrate_trial(trials: Trials, number: int) -> Message:
    trial = trials.taken[number]
    if not number:
        return msg(
            "Each step is one trial: a whole search with its own seed. The first has seed {seed}.",
            seed=trial.seed,
        )
    told = counted(
        "Trial {number:,} (seed {seed}): **{outcome}** after {n:,} step.",
        "Trial {number:,} (seed {seed}): **{outcome}** after {n:,} steps.",
        trial.steps,
    )
    return told.using(number=number, seed=trial.seed, outcome=OUTCOMES[trial.outcome])


def move_cells(search: LocalSearch, walk: Walk, number: int) -> list[Cell]:
    step, problem = walk.taken[number], search.problem
    move = (
        problem.describe_move(walk.taken[number - 1].state, step.tried.move) if step.tried else ""
    )
    cells: list[Cell] = [f"{number:,}", move, show((step.tried or step).value)]
    if not isinstance(search, HillClimbing):
        cells += (
            [show_temperature(step.temperature), show_chance(step.chance or 0)]
            if step.temperature
            else ["", ""]
        )
    return [*cells, _EVENTS[step.event]]


def moves_table(search: LocalSearch, walk: Walk, number: int) -> Table:
    numbers = range(max(0, number + 1 - MAX_MOVES), number + 1)
    rows = [Row(move_cells(search, walk, each), each == number) for each in numbers]
    _, *cells, outcome = rows[-1].cells
    heat: list[Cell] = [] if isinstance(search, HillClimbing) else ["T", msg("probability")]
    headings = [msg("step"), msg("move"), search.problem.value_name, *heat, msg("outcome")]
    return Table(msg("Moves"), headings, rows, Row([outcome, *cells]))


def trials_table(trials: Trials, number: int) -> Table:
    totals = trials.taken[number]
    groups = (
        (msg("succeeded"), totals.successes, totals.steps_to_succeed),
        (msg("failed"), number - totals.successes, totals.steps_to_fail),
    )
    rows = [
        Row([name, f"{count:,}", f"{steps / count:,.1f}" if count else "–"])
        for name, count, steps in groups
    ]
    return Table(msg("Trials"), [msg("outcome"), msg("trials"), msg("mean steps")], rows, rows[0])
