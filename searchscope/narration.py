"""Says in plain words what a step did, and why."""

from solver.events import CUTS, DISCARDS, REPEATS, Event
from solver.frame import Frame, Successor
from solver.messages import Message, counted, excerpt, listed, msg, sentences
from solver.options import spell
from solver.record import Node


def narrate(frame: Frame) -> Message:
    if frame.part is None:
        return sentences(_step(frame), _meeting(frame), _new_round(frame))
    state = _label(frame, frame.node)
    if frame.part == 0:
        took = msg("Took **{state}** from the frontier: {why}.", state=state, why=why_taken(frame))
        return sentences(took, _tie(frame))
    if frame.part == 1 and frame.expanded:
        if frame.search.rules.goal_test == "generate" or frame.search.meet_line:
            return msg("**{state}** will be expanded.", state=state)
        return msg("**{state}** is not a goal, so it will be expanded.", state=state)
    if frame.part == 1:
        return _step(frame)
    if new_round := _new_round(frame):
        return new_round
    successor = frame.successors[-1]
    told = msg("Successor **{state}** has g = {g} ({fate}).", fate=fate(frame, successor))
    label = excerpt(frame.problem.label(successor.state))
    return sentences(told.using(state=label, g=frame.problem.show(successor.g)), _meeting(frame))


def _new_round(frame: Frame) -> Message | None:
    if frame.next_round is None:
        return None
    begins = msg("The round is over, and the next begins with the bound **{bound}**.")
    return begins.using(bound=frame.search.bound_amount(frame.next_round.bound))


def _meeting(frame: Frame) -> Message | None:
    meeting = frame.meeting
    if meeting is None or not frame.just_met or frame.is_last:
        return None
    cost = frame.problem.show(frame.trace.g[meeting.node] + frame.trace.g[meeting.from_goal or 0])
    met = msg("The sides meet at **{state}** for {cost}, not yet proven best.", cost=cost)
    return met.using(state=_label(frame, meeting.node))


def _step(frame: Frame) -> Message:
    state = _label(frame, frame.node)
    if frame.event == Event.START:
        if frame.search.meet_line and not frame.solution:
            return msg("One search begins at **{state}**, and another at the goal.", state=state)
        if frame.solution:
            return msg("The start, **{state}**, is already a goal.", state=state)
        return msg("The search begins with **{state}** on the frontier.", state=state)
    if frame.event in DISCARDS:
        if frame.search.rules.repeats == "closed":
            return msg("Discarded this copy of **{state}**: it was expanded before.", state=state)
        stale = msg("Discarded a stale copy of **{state}**: a path cheaper than {g} is known.")
        return stale.using(state=state, g=frame.problem.show(frame.trace.g[frame.node]))
    if frame.event == Event.GOAL:
        goal = msg("Took **{state}**, a goal: {why}.", state=state, why=why_taken(frame))
        return sentences(goal, None if frame.is_last else _tie(frame))
    expanded = msg("Expanded **{state}**: {why}.", state=state, why=why_taken(frame))
    if frame.trace.backward[frame.node]:
        expanded = msg("From the goal's side, expanded **{state}**: {why}.").using(
            **expanded.values
        )
    if frame.meeting and (frame.solution or frame.meeting.step == frame.step):
        return expanded
    if frame.solution:
        return sentences(expanded, _result(frame))
    return sentences(_backtrack(frame) or expanded, _tie(frame), _result(frame))


def why_taken(frame: Frame) -> Message:
    g, h, show = int(frame.trace.g[frame.node]), int(frame.trace.h[frame.node]), frame.problem.show
    why = frame.search.why_taken.using(weight=spell(frame.search.rules.weight))
    return why.using(g=show(g), h=show(h), f=frame.search.show_f(g, h))


def fate(frame: Frame, successor: Successor) -> Message:
    """What became of a successor, in a few words."""
    event, rules = successor.event, frame.search.rules
    if event == Event.ADD:
        if successor.earlier is None:
            return msg("new: added")
        if not _improves(frame, successor):
            return msg("added again")
        old = _old_cost(frame, successor)
        if _reopens(frame, successor):
            return msg("re-opened: beats {old}", old=old)
        return msg("added: beats {old}", old=old)
    if event == Event.REPEAT and rules.repeats == "reached" and frame.search.keeps_cheapest:
        return msg("skipped: reached for {old}", old=_old_cost(frame, successor))
    if event == Event.OVER_BOUND and frame.search.informed:
        f = frame.search.show_f(successor.g, frame.problem.estimate(successor.state))
        return msg("cut: f = {f} is over the bound", f=f)
    if event == Event.REPEAT and rules.repeats == "closed":
        return msg("skipped: expanded before")
    return {
        Event.FOUND: msg("a goal"),
        Event.REPEAT: msg("skipped: seen before"),
        Event.REPEAT_BUT_CHEAPER: msg("skipped, though cheaper"),
        Event.ON_PATH: msg("skipped: on its own path"),
        Event.OVER_COST: msg("cut: over the cost limit"),
        Event.OVER_DEPTH: msg("cut: too deep"),
        Event.OVER_BOUND: msg("cut: over the bound"),
        Event.DEAD_END: msg("cut: h is ∞, a dead end"),
    }[event]


def _label(frame: Frame, node: Node) -> str:
    return excerpt(frame.problem.label(frame.trace.states[node]))


def _old_cost(frame: Frame, successor: Successor) -> str:
    return _new_and_old_costs(frame, successor)[1]


def _new_and_old_costs(frame: Frame, successor: Successor) -> list[str]:
    costs = successor.g, int(frame.trace.g[successor.earlier or 0])
    return list(map(frame.problem.show_apart(*costs), costs))


def _improves(frame: Frame, successor: Successor) -> bool:
    replaces = frame.search.rules.repeats == "reached" and successor.earlier is not None
    return replaces and successor.event == Event.ADD


def _reopens(frame: Frame, successor: Successor) -> bool:
    return bool(frame.trace.left[successor.earlier or 0] <= frame.step)


def _backtrack(frame: Frame) -> Message | None:
    trace = frame.trace
    parent = int(trace.parent[frame.node])
    if not frame.search.backtracks or parent < 0 or parent == trace.taken[frame.step - 1]:
        return None
    backed = msg("Backed up to **{parent}** and expanded its next successor, **{state}**.")
    return backed.using(parent=_label(frame, parent), state=_label(frame, frame.node))


def _tie(frame: Frame) -> Message | None:
    if frame.rival is None:
        return None
    ties, trace = frame.search.rules.ties, frame.trace
    rival = _label(frame, frame.rival)
    if trace.backward[frame.rival] != trace.backward[frame.node]:
        return msg("It won a tie with {rival} by being on the forward side.", rival=rival)
    if ties == "low-h" and trace.h[frame.node] != trace.h[frame.rival]:
        return msg("It won a tie with {rival} by its lower h.", rival=rival)
    if ties == "newest":
        return msg("It won a tie with {rival} by being newer.", rival=rival)
    if ties == "alphabetical" and frame.state != trace.states[frame.rival]:
        return msg("It won a tie with {rival} by alphabetical order.", rival=rival)
    return msg("It won a tie with {rival} by being older.", rival=rival)


def _result(frame: Frame) -> Message:
    """The most telling thing that came of the successors."""
    if frame.solution:
        return msg("Its successor **{state}** is a goal.", state=_label(frame, frame.focus))
    for successor in frame.successors:
        if _improves(frame, successor) and successor.node is not None:
            if _reopens(frame, successor):
                better = msg("It re-opens **{state}** for {g}, cheaper than the {old} before.")
            else:
                better = msg("It reaches **{state}** for {g}, cheaper than the {old} before.")
            g, old = _new_and_old_costs(frame, successor)
            return better.using(state=_label(frame, successor.node), g=g, old=old)
    fates = frame.fates
    if not fates:
        return frame.problem.dead_end(frame.state) or msg("It has no successors: a dead end.")
    added = fates.count(Event.ADD)
    repeats = sum(event in REPEATS for event in fates)
    cut = sum(event in (*CUTS, Event.DEAD_END) for event in fates)
    counts = (
        (counted("{n:,} added", "{n:,} added", added), added),
        (counted("{n:,} skipped as a repeat", "{n:,} skipped as repeats", repeats), repeats),
        (counted("{n:,} cut off", "{n:,} cut off", cut), cut),
    )
    return msg("Successors: {listed}.", listed=listed(text for text, n in counts if n))
