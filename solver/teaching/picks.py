"""Why the search did not take the node that someone picked."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from solver.analysis.step import Step
from solver.options import spell
from solver.recording.recorder import Node
from solver.text.messages import Message, excerpt, msg, sentences


class Miss(NamedTuple):
    why: Message
    tied: bool = False
    """Whether the pick had the least priority too, and lost only by the rule for ties."""


def why_not(before: Step, picked: Node) -> Miss:
    """`before` is the run just ahead of a step, and `picked` a waiting node that it left."""
    trace, search = before.trace, before.search
    taken = int(trace.taken[before.number + 1])
    yours, right = (excerpt(before.problem.label(trace.states[n])) for n in (picked, taken))
    if before.is_stale(picked):
        miss = Miss(msg("That copy of **{yours}** is stale, so it is discarded, never expanded."))
    elif not search.ranked:
        miss = Miss(_by_age(before, picked, taken))
    elif _f(before, picked) == _f(before, taken):
        miss = Miss(_by_tie(before, picked, taken), tied=True)
    else:
        why = msg("**{yours}** has {your_value}, but **{right}** has {value}, which is less.")
        show = before.problem.show_apart(_f(before, picked), _f(before, taken))
        miss = Miss(
            why.using(your_value=_sum(before, picked, show), value=_sum(before, taken, show))
        )
    return miss._replace(why=miss.why.using(yours=yours, right=right))


def why_absent(before: Step, name: str, expanded: bool) -> Message:
    """For a state that is not on the frontier at all."""
    why = msg("**{yours}** is not on the frontier at that point.")
    if expanded:
        why = msg("**{yours}** was expanded already, and is not on the frontier again.")
    right = before.problem.label(before.trace.states[before.trace.taken[before.number + 1]])
    taken = msg("The search takes **{right}**.", right=excerpt(right))
    return sentences(why.using(yours=excerpt(before.problem.translated(name))), taken)


def _f(step: Step, node: Node) -> int | Decimal:
    return step.search.f_in_units(int(step.trace.g[node]), int(step.trace.h[node]))


def _sum(step: Step, node: Node, show: Callable[[int | Decimal], str]) -> str:
    search, g, h = step.search, int(step.trace.g[node]), int(step.trace.h[node])
    total = show(_f(step, node))
    if search.f_name != "f":
        return f"{search.f_name} = {total}"
    weight = f"{spell(search.rules.weight)} × " if search.weighted else ""
    return f"f = {show(g)} + {weight}{show(h)} = {total}"


def _by_age(step: Step, picked: Node, taken: Node) -> Message:
    yours, right = step.trace.joined(picked), step.trace.joined(taken)
    if yours == right:
        why = msg(
            "**{yours}** and **{right}** both joined at step {step:,}. "
            "Of one node's successors, the one tried first is taken first, and that is **{right}**."
        )
    elif yours > right:
        why = msg(
            "A queue gives up its oldest node. **{right}** joined at step {step:,}, "
            "and **{yours}** only at step {your_step:,}."
        )
    else:
        why = msg(
            "A stack gives up its newest node. **{right}** joined at step {step:,}, "
            "and **{yours}** back at step {your_step:,}."
        )
    return why.using(step=right, your_step=yours)


def _by_tie(step: Step, picked: Node, taken: Node) -> Message:
    trace, ties = step.trace, step.search.rules.ties
    name = step.problem.name
    if trace.backward[picked] != trace.backward[taken]:
        rule = msg("The forward side wins a tie.")
    elif ties == "low-h" and trace.h[picked] != trace.h[taken]:
        estimates = trace.h[[taken, picked]].tolist()
        low, high = map(step.problem.show_apart(*estimates), estimates)
        rule = msg("The lower h wins: {low} against {high}.", low=low, high=high)
    elif ties == "newest":
        rule = msg("The newer node wins.")
    elif ties == "alphabetical" and name(trace.states[picked]) != name(trace.states[taken]):
        rule = msg("The first in alphabetical order wins.")
    else:
        rule = msg("The older node wins.")
    why = msg("**{yours}** only lost a tie with **{right}** at {value}. {rule}", rule=rule)
    return why.using(value=f"{step.search.f_name} = {step.problem.show(_f(step, taken))}")
