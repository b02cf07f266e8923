"""The pseudocode of a constraint search, with the lines that one step ran."""

from solver.constraints.algorithms.ac3 import ArcConsistency
from solver.constraints.log import ASSIGNMENTS, Event
from solver.constraints.rules import Inference, ValueOrder, VariableOrder
from solver.constraints.step import Step
from solver.text.code import Line
from solver.text.messages import msg

_CHOOSE = {
    VariableOrder.LISTED: msg("X = the first unassigned variable"),
    VariableOrder.MRV: msg("X = the variable with the fewest legal values"),
    VariableOrder.MRV_DEGREE: msg("X = fewest legal values, then highest degree"),
}
_FOR_EACH = {
    ValueOrder.LISTED: msg("for each legal value of X:"),
    ValueOrder.LCV: msg("for each legal value, least constraining first:"),
}
_INFER = {
    Inference.FORWARD: msg("remove the neighbours' values that clash with it"),
    Inference.MAC: msg("run AC-3, starting from the arcs to X"),
}


def pseudocode(step: Step) -> list[Line]:
    if step.is_repairing:
        return _min_conflicts(step)
    if isinstance(step.search, ArcConsistency) or step.last_arc:
        return _ac3(step)
    return _backtracking(step)


def _unary(step: Step) -> list[Line]:
    line = Line(0, msg("apply the constraints on single variables"), step.event is Event.RESTRICT)
    return [line] if step.network.unary_arcs else []


def _backtracking(step: Step) -> list[Line]:
    rules, event = step.search.rules, step.event
    assigned, is_new = event in ASSIGNMENTS, step.record.parent == step.number - 1 >= 0
    chose = is_new and (assigned or event is Event.DEAD_END)
    lines = _unary(step)
    if rules.inference is Inference.MAC:
        lines.append(Line(0, msg("run AC-3, starting from every arc"), event is Event.PROPAGATE))
    lines += [
        Line(0, "backtrack():", event is Event.START),
        Line(1, msg("if every variable has a value: report the solution"), event is Event.SOLUTION),
        Line(1, _CHOOSE[rules.variables], chose),
        Line(1, _FOR_EACH[rules.values], event is Event.DEAD_END),
        Line(2, msg("assign it to X"), assigned),
    ]
    if infer := _INFER.get(rules.inference):
        lines.append(Line(2, infer, assigned and not step.is_part))
        deeper = msg("if no domain is empty: backtrack()")
        lines.append(Line(2, deeper, event is Event.REFUTED))
    else:
        lines.append(Line(2, "backtrack()"))
    undid = not is_new and event is not Event.START
    return [
        *lines,
        Line(2, msg("undo the assignment"), undid),
        Line(1, msg("return to the previous variable"), event in (Event.DEAD_END, Event.BACKTRACK)),
    ]


def _ac3(step: Step) -> list[Line]:
    took = bool(step.last_arc)
    removed = took and bool(step.revised(step.record.revisions[-1])[1])
    first = (
        msg("queue = the arcs to the variable just assigned")
        if step.path
        else msg("queue = every arc")
    )
    return [
        *([] if step.path else _unary(step)),
        Line(0, first, step.event is Event.START),
        Line(0, msg("while the queue is not empty:")),
        Line(1, msg("take its first arc, X → Y"), took),
        Line(1, msg("remove each value of X that has no support in Y"), removed),
        Line(1, msg("if X has no value left: fail"), removed and bool(step.emptied)),
        Line(1, msg("if X lost a value:")),
        Line(
            2,
            msg("add each arc Z → X that is not waiting, but Y → X"),
            removed and not step.emptied,
        ),
    ]


def _min_conflicts(step: Step) -> list[Line]:
    repaired = step.event is Event.REPAIR
    return [
        Line(0, msg("give every variable a random value"), not repaired),
        Line(0, msg("while some constraint is broken:")),
        Line(1, msg("X = a random variable of a broken constraint"), repaired),
        Line(1, msg("set X to a value with the fewest conflicts"), repaired),
        Line(0, msg("return the values"), step.is_solution),
    ]
