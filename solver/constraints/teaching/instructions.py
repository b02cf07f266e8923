"""A constraint search's rules in words: all that someone needs to fill in its table by hand."""

from solver.constraints.algorithms.base import ConstraintSearch
from solver.constraints.rules import Inference, ValueOrder, VariableOrder
from solver.constraints.teaching.table import assigns
from solver.text.messages import Message, msg

VARIABLE_RULES = {
    VariableOrder.LISTED: msg("Take the variables **in the order of the columns**."),
    VariableOrder.MRV: msg(
        "Take the variable with the **fewest legal values**, and the leftmost of equals."
    ),
    VariableOrder.MRV_DEGREE: msg(
        "Take the variable with the **fewest legal values**. Among equals, take the one with the "
        "**most unassigned neighbours**, and then the leftmost."
    ),
}
VALUE_RULES = {
    ValueOrder.LISTED: msg("Try its legal values **in the order listed**."),
    ValueOrder.LCV: msg(
        "First try the value that **rules out the fewest** legal values of unassigned neighbours, "
        "and the first listed of equals."
    ),
}
_INFERENCE = {
    Inference.NONE: msg(
        "Backtrack with **no inference**: a domain changes only when its own variable is assigned."
    ),
    Inference.FORWARD: msg(
        "Backtrack with **forward checking**: after each assignment, remove the values of "
        "unassigned variables that clash with what is assigned."
    ),
    Inference.MAC: msg(
        "Backtrack with **arc consistency**: at the start and after each assignment, remove values "
        "that have no support, until all that are left have some."
    ),
}


def instructions(search: ConstraintSearch) -> list[Message]:
    rules, told = search.rules, []
    if search.network.unary_arcs:
        told.append(msg("First apply the constraints that have only one variable."))
    if not assigns(search):
        revise = msg(
            "Run **AC-3**: remove each value that has no support in some constraint, until all "
            "that are left have some. Stop if a domain becomes empty."
        )
        return [*told, revise]
    legal = msg("A value is legal if it is in the domain and agrees with what is assigned.")
    told += [_INFERENCE[rules.inference], legal]
    told += [VARIABLE_RULES[rules.variables], VALUE_RULES[rules.values]]
    if rules.inference is not Inference.NONE:
        told.append(msg("An assignment that empties a domain has its row, and is then undone."))
    if rules.solutions == "all":
        return [*told, msg("Go on after each solution.")]
    if rules.solutions in (None, 1):
        return [*told, msg("Stop at the first solution.")]
    return [*told, msg("Stop at solution number {n:,}.", n=rules.solutions)]
