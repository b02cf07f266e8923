"""What has become of each value at a step. The graph and the board show the same marks."""

from enum import StrEnum, auto
from functools import cached_property

from solver.constraints.domains import only, values_in
from solver.constraints.network import Arc
from solver.constraints.step import Step
from solver.text.messages import Message, excerpt, msg


class Mark(StrEnum):
    LEFT = auto()
    ILLEGAL = auto()
    """Still in the domain, although it clashes with what is assigned."""
    GONE = auto()
    STRUCK = auto()
    """Removed by this step, or found illegal at this dead end."""


class Marks:
    def __init__(self, step: Step) -> None:
        self.step = step
        self.focus = step.last_arc.variable if step.last_arc else step.variable
        """The variable that the step is about, if there is one."""

    @property
    def arcs(self) -> list[Arc]:
        """Those at work in the step."""
        return (
            [arc]
            if (arc := self.step.last_arc)
            else [removal.arc for removal in self.step.ruled_out]
        )

    @cached_property
    def _fresh(self) -> dict[tuple[int, int], Arc]:
        return {
            (arc.variable, v): arc for arc, values in self.step.ruled_out for v in values_in(values)
        }

    @cached_property
    def _removed_by(self) -> dict[tuple[int, int], Arc]:
        removals = (
            each for record in self.step.chain for each in self.step.removals_in(record.removals)
        )
        return {
            (arc.variable, v): arc for arc, values in removals for v in values_in(values)
        } | self._fresh

    def of(self, variable: int, value: int) -> Mark:
        if (variable, value) in self._fresh:
            return Mark.STRUCK
        if not self.step.domains[variable] & only(value):
            return Mark.GONE
        return Mark.LEFT if self.step.legal[variable] & only(value) else Mark.ILLEGAL

    def hint(self, variable: int, value: int) -> Message | str:
        if arc := self._removed_by.get((variable, value)):
            return msg("Ruled out by {constraint}", constraint=excerpt(arc.relation.text, 80))
        return ""
