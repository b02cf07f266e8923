"""The constraint graph, with each variable's domain on its card."""

from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached

from searchscope.scenes.constraints.marks import Marks
from searchscope.scenes.constraints.plan import LABEL_SIZE, Plan
from searchscope.scenes.layout import LayOut
from searchscope.scenes.shapes import Box, Diagram, Label, Line, Shape, arrow
from solver.constraints.problem import ConstraintProblem
from solver.constraints.step import Step
from solver.formats.graph import Point
from solver.text.messages import msg


@cached(LRUCache(32), key=lambda problem, layout: problem, lock=Lock())
def _plan(problem: ConstraintProblem, layout: LayOut) -> Plan:
    return Plan(problem.network, layout)


def _rim(box: Box, towards: Box) -> Point:
    """Where a line from another box meets this one."""
    dx, dy = towards.x - box.x, towards.y - box.y
    share = 1 / max(abs(dx) / (box.width / 2 + 3), abs(dy) / (box.height / 2 + 3))
    return box.x + dx * share, box.y + dy * share


def _constraints(plan: Plan, marks: Marks) -> Iterator[Shape]:
    step, boxes = marks.step, plan.boxes
    lit = {arc.relation: "at-work" for arc in marks.arcs} | dict.fromkeys(step.broken, "broken")
    quiet, loud, labels = list[Shape](), list[Shape](), list[Shape]()
    for number, tie in enumerate(plan.ties):
        label, text = plan.labels.get(number, (None, ""))
        hub = label if len(tie.scope) > 2 else None
        active = [relation for relation in tie.relations if relation in lit]
        for scope, role in [(tie.scope, ""), *((each.scope, lit[each]) for each in active)]:
            if role or hub or (len(scope) == 2 and not plan.is_crowded):
                start, *ends = (
                    [hub, *(boxes[v] for v in scope)] if hub else [boxes[v] for v in scope]
                )
                lines = [Line([start[:2], end[:2]], f"tie {role}".strip()) for end in ends]
                (loud if role else quiet).extend(lines)
        if arc := step.last_arc if step.last_arc and step.last_arc.relation in active else None:
            for other in (boxes[each] for each in arc.others):
                start = hub or boxes[arc.variable]
                loud += arrow(start[:2], _rim(other, start), "tie at-work", head=11)
        if label:
            role = f"constraint {lit[active[0]]}" if active else "constraint"
            labels += [label._replace(role=role), Label(label.x, label.y, text, "word", LABEL_SIZE)]
    yield from (*quiet, *loud, *labels)


def draw_graph(step: Step, layout: LayOut) -> Diagram:
    plan, marks = _plan(step.search.problem, layout), Marks(step)
    shapes = list(_constraints(plan, marks))
    for variable, box in enumerate(plan.boxes):
        shapes += plan.cards.draw(marks, variable, box)
    return Diagram(plan.width, plan.height, msg("The constraint graph"), shapes)
