"""What a local search has shown. Being stuck proves nothing, and a rate is an estimate."""

from math import sqrt
from typing import NamedTuple

from solver.local.algorithms.base import LocalSearch, Step
from solver.local.algorithms.hill_climbing import HillClimbing, best_neighbours
from solver.local.problem import show
from solver.local.traces import Outcome, Trials, Walk
from solver.running.budget import STOPPED
from solver.text.messages import Message, counted, msg, sentences

_Z_95 = 1.96


class Verdict(NamedTuple):
    outcome: Outcome
    reason: Message


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of success.

    >>> [round(end, 3) for end in interval(14, 100)]
    [0.085, 0.221]
    """
    square = _Z_95 * _Z_95
    middle = (successes + square / 2) / (trials + square)
    reach = _Z_95 * sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square)
    return max(0, middle - reach), min(1, middle + reach)


def why_stuck(search: LocalSearch, step: Step) -> Message:
    if not isinstance(search, HillClimbing):
        return msg("the temperature is below a hundredth of its first value")
    if best_neighbours(search.problem, step.state)[0].value != step.value:
        return msg("every move is worse")
    if not search.rules.sideways:
        return msg("no move is better, and sideways moves are off")
    return counted(
        "no move is better after {n:,} sideways move",
        "no move is better after {n:,} sideways moves",
        step.level_moves,
    )


def judge_walk(search: LocalSearch, walk: Walk) -> Verdict:
    problem, last, best = search.problem, walk.taken[-1], walk.taken[walk.best_at[-1]]
    if search.is_goal(last):
        return Verdict(Outcome.FOUND, problem.success)
    earlier = msg("The best that it met was {value}, at step {step:,}.", step=walk.best_at[-1])
    notes = (
        earlier.using(value=show(best.value)) if best.value != last.value else None,
        problem.caveat,
    )
    if stopped := STOPPED.get(walk.stopped_by):
        return Verdict(Outcome.STOPPED, sentences(stopped, *notes))
    stuck = msg("**Stuck** at {value}: {why}.", value=problem.describe(last.value))
    return Verdict(Outcome.STUCK, sentences(stuck.using(why=why_stuck(search, last)), *notes))


def judge_trials(trials: Trials) -> Verdict:
    stopped = STOPPED.get(trials.stopped_by)
    outcome, count = Outcome.STOPPED if stopped else Outcome.SAMPLED, trials.steps
    if not count:
        return Verdict(outcome, sentences(stopped, msg("No trial has ended.")))
    successes = trials.taken[-1].successes
    low, high = interval(successes, count)
    told = msg(
        "**{rate:.1%}** succeeded: {successes:,} of {trials:,}. "
        "With 95% confidence, the true rate is from {low:.1%} to {high:.1%}."
    ).using(rate=successes / count, successes=successes, trials=count, low=low, high=high)
    cut = sum(trial.outcome is Outcome.STOPPED for trial in trials.taken)
    note = msg("Those that the step limit stopped ({count:,}) count as failures.", count=cut)
    return Verdict(outcome, sentences(stopped, told, note if cut else None))
