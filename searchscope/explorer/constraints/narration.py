"""One or two sentences for each step of a constraint search."""

from collections.abc import Sequence
from functools import reduce

from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.algorithms.min_conflicts import conflicts_by_value
from solver.constraints.algorithms.ordering import degree, ruled_out, with_fewest_values
from solver.constraints.domains import size
from solver.constraints.log import ASSIGNMENTS, Event
from solver.constraints.rules import Inference, ValueOrder, VariableOrder
from solver.constraints.step import Cause, Removal, Step
from solver.constraints.writing import Writer
from solver.text.messages import Message, counted, excerpt, listed, msg, sentences

MAX_CAUSES, MAX_ARCS = 3, 3


def first_few(items: Sequence[Message | str], most: int, total: int) -> Message:
    if total <= most:
        return listed(items)
    return msg("{items} and {more:,} more", items=listed(items[:most]), more=total - most)


class Narrator:
    def __init__(self, step: Step) -> None:
        self.step, self.network, self.rules = step, step.network, step.search.rules
        self.writer, self.name = Writer(step.network), step.network.name

    def _cause(self, wording: Message, cause: Cause) -> Message:
        values = excerpt(self.writer.values(cause.variable, cause.values), 30)
        told = {"variable": self.name(cause.variable), "constraint": excerpt(cause.constraint, 44)}
        return wording.using(values=values, **told)

    def causes(
        self, wording: Message, removals: Sequence[Removal], most: int = MAX_CAUSES
    ) -> Message:
        causes = [cause for removal in removals for cause in self.step.causes(removal)]
        if len(causes) > most and len(causes[0].constraint) > 12:
            most = max(1, most - 1)
        # A cause has commas of its own, between its values.
        named = [self._cause(wording, cause) for cause in causes[:most]]
        told = reduce(lambda a, b: msg("{a}; {b}", a=a, b=b), named)
        if (more := len(causes) - most) > 0:
            return counted(
                "{items}; and {n:,} other removal",
                "{items}; and {n:,} other removals",
                more,
                items=told,
            )
        return told

    def removals(self, most: int = MAX_CAUSES) -> Message:
        """A removal that empties a domain comes first, since it decides what happens next."""
        step = self.step
        removals = step.removals[::-1] if step.emptied else step.removals
        removals = sorted(removals, key=lambda removal: removal.arc.variable not in step.emptied)
        return self.causes(msg("{values} from **{variable}** ({constraint})"), removals, most)

    def dead_end(self) -> Message | None:
        if not self.step.emptied:
            return None
        names = excerpt(", ".join(map(self.name, self.step.emptied)))
        return msg("**Dead end**: nothing is left for **{variables}**.", variables=names)

    def start(self) -> Message:
        step, network = self.step, self.network
        if step.is_repairing:
            return sentences(msg("Every variable starts with a random value."), self.conflicts())
        if isinstance(step.search, ArcConsistency):
            return counted(
                "The queue starts with **{n:,}** arc.",
                "The queue starts with all **{n:,}** arcs. "
                "X → Y asks whether each value of X can go with some value of Y.",
                len(network.joining_arcs),
            )
        told = msg(
            "Nothing is assigned yet. "
            "Variables: **{variables:,}**. Constraints: **{constraints:,}**."
        )
        return told.using(variables=len(network.variables), constraints=len(network.constraints))

    def restrict(self) -> Message:
        if not self.step.removals:
            return msg("The constraints on single variables remove nothing.")
        told = msg(
            "The constraints on single variables remove {removals}.", removals=self.removals()
        )
        return sentences(told, self.dead_end())

    def inference(self, most: int = MAX_CAUSES) -> Message | None:
        step = self.step
        if self.rules.inference is Inference.NONE or step.event is Event.SOLUTION:
            return None
        if self.rules.inference is Inference.MAC and not step.all_revisions:
            return msg("AC-3 has no arc to take.")
        if step.is_part:
            return counted(
                "AC-3 starts with {n:,} arc.", "AC-3 starts with {n:,} arcs.", len(step.queue)
            )
        if self.rules.inference is Inference.FORWARD:
            told = msg("Forward checking removes {removals}.")
            nothing = msg("Forward checking removes nothing.")
        else:
            arcs = len(step.record.revisions)
            told = counted(
                "AC-3 takes {n:,} arc, and removes {removals}.",
                "AC-3 takes {n:,} arcs, and removes {removals}.",
                arcs,
            )
            nothing = counted(
                "AC-3 takes {n:,} arc, and removes nothing.",
                "AC-3 takes {n:,} arcs, and removes nothing.",
                arcs,
            )
        if not step.removals:
            return nothing
        return sentences(
            told.using(removals=self.removals(most - bool(step.emptied))), self.dead_end()
        )

    def why_this_variable(self) -> Message | None:
        before, variable = self.step.before, self.step.variable
        if self.rules.variables is VariableOrder.LISTED or before.assignment.count(None) == 1:
            return None
        tied = with_fewest_values(before.legal, before.assignment)
        told = msg("{variable} has the fewest legal values ({count}).")
        if tied[1:] and self.rules.variables is VariableOrder.MRV:
            told = msg("{variable} is the first of those with the fewest legal values ({count}).")
        elif tied[1:]:
            degrees = [degree(self.network, each, before.assignment) for each in tied]
            told = msg(
                "Of those with the fewest values ({count}), "
                "{variable} has the highest degree ({degree})."
            )
            if degrees.count(max(degrees)) > 1:
                told = msg(
                    "{variable} is the first with the fewest values ({count}) "
                    "and the highest degree ({degree})."
                )
            told = told.using(degree=max(degrees))
        return told.using(variable=self.name(variable), count=size(before.legal[variable]))

    def assign(self) -> Message:
        step = self.step
        told = msg("Set **{assignment}**.")
        if self.rules.values is ValueOrder.LCV:
            count = ruled_out(
                self.network, step.variable, step.value, step.before.legal, step.before.assignment
            )
            told = counted(
                "Set **{assignment}**, which rules out {n:,} value.",
                "Set **{assignment}**, which rules out {n:,} values.",
                count,
            )
        told = told.using(assignment=self.writer.assignment(step.variable, step.value))
        if step.record.parent == step.number - 1:
            lead = self.why_this_variable()
        else:
            lead = msg("Try the next value of {variable}.", variable=self.name(step.variable))
        done = msg("That completes solution {number:,}.", number=step.solutions)
        is_long = (
            self.rules.variables is not VariableOrder.LISTED or self.rules.values is ValueOrder.LCV
        )
        return sentences(
            lead, told, done if step.is_solution else self.inference(MAX_CAUSES - is_long)
        )

    def give_up(self) -> Message:
        step, variable = self.step, self.name(self.step.variable)
        if step.event is Event.DEAD_END:
            why = self.causes(msg("{values} would break {constraint}"), step.ruled_out)
            told = msg("**Dead end**: **{variable}** has no legal value: {why}.", why=why)
        else:
            told = msg("Every legal value of **{variable}** has been tried.")
        if not step.path:
            return told.using(variable=variable)
        back = msg("Go back to **{variable}**.", variable=self.name(step.path[-1].variable))
        return sentences(told.using(variable=variable), back)

    def revise(self) -> Message:
        step = self.step
        arc, removed = step.revised(step.record.revisions[-1])
        names = {
            "variable": self.name(arc.variable),
            "others": ", ".join(map(self.name, arc.others)),
        }
        took = msg("Take the arc **{arc}**.", arc=self.writer.arc(arc))
        if not removed:
            return sentences(
                took, msg("Each value of {variable} has support in {others}.", **names)
            )
        why = self.causes(msg("**{values}** ({constraint})"), [Removal(arc, removed)], 2)
        told = msg(
            "Remove from {variable} what has no support in {others}: {why}.", why=why, **names
        )
        added = None
        if arcs := step.requeued:
            first = [self.writer.arc(each) for each in arcs[:MAX_ARCS]]
            added = msg("Add {arcs} to the queue.", arcs=first_few(first, MAX_ARCS, len(arcs)))
        return sentences(took, told, self.dead_end() or added)

    def conflicts(self) -> Message:
        count = len(self.step.broken)
        if not count:
            return msg("No constraint is broken.")
        return counted("There is **{n:,}** conflict.", "There are **{n:,}** conflicts.", count)

    def repair(self) -> Message:
        step = self.step
        counts = conflicts_by_value(self.network, step.variable, step.assignment)
        told = msg("Pick **{variable}**, which is in conflict, and set **{assignment}**.")
        if step.previous.assignment[step.variable] == step.value:
            told = msg("Pick **{variable}**, which is in conflict, and keep **{assignment}**.")
        told = told.using(variable=self.name(step.variable))
        told = told.using(assignment=self.writer.assignment(step.variable, step.value))
        why = msg("That value has the fewest conflicts ({count}).")
        if (ties := counts.count(min(counts))) > 1:
            why = msg(
                "It is drawn from the {ties} values with the fewest conflicts ({count}).", ties=ties
            )
        return sentences(told, why.using(count=min(counts)), self.conflicts())


def narrate(step: Step) -> Message:
    narrator = Narrator(step)
    if step.last_arc:
        return narrator.revise()
    if step.event in ASSIGNMENTS:
        return narrator.assign()
    match step.event:
        case Event.START:
            return narrator.start()
        case Event.RESTRICT:
            return narrator.restrict()
        case Event.PROPAGATE:
            return sentences(msg("First, make every arc consistent."), narrator.inference())
        case Event.REPAIR:
            return narrator.repair()
    return narrator.give_up()
