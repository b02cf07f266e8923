"""A family with no frontier, costs or paths: it follows the Collatz sequence of a number."""

import multiprocessing
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from searchscope.explorer.frame import Frame
from searchscope.scenes.base import Picture
from solver.family import FAMILIES, BaseAlgorithm, BaseProblem, BaseRun, Example, Family
from solver.options import Whole
from solver.text.messages import Message, msg

PREVIEW_STEPS = 50


class Collatz(BaseProblem):
    kind, title, default_algorithm = "collatz", msg("Collatz"), "plain"
    options = (Whole("start", msg("Start"), msg("The first number."), 6, low=1),)
    examples = (Example(msg("Six"), msg("A short sequence."), {"start": "6"}),)

    def __init__(self, start=6):
        self.start = start


@dataclass(frozen=True)
class Rules:
    max_steps: int = 1000


class Plain(BaseAlgorithm):
    name, title = "plain", msg("Plain")

    def after(self, number):
        return 3 * number + 1 if number % 2 else number // 2


class Shortcut(Plain):
    name, title = "shortcut", msg("Shortcut")

    def after(self, number):
        return (3 * number + 1) // 2 if number % 2 else number // 2


class Trace(NamedTuple):
    numbers: list[int]
    abridgement = None

    @property
    def steps(self):
        return len(self.numbers) - 1


class Verdict(NamedTuple):
    reason: Message


class CollatzRun(BaseRun):
    @classmethod
    def of(cls, search, progress=None):
        numbers = [search.problem.start]
        while numbers[-1] != 1 and len(numbers) <= search.rules.max_steps:
            numbers.append(search.after(numbers[-1]))
        return cls(search, Trace(numbers), Verdict(msg("It ends at {last}.", last=numbers[-1])))

    def choices(self):
        return map(str, self.trace.numbers[1:])

    def result(self):
        return {"numbers": self.trace.numbers}

    def steps(self):
        return ({"step": step, "number": n} for step, n in enumerate(self.trace.numbers))


class Sequences(Family):
    name, title = "sequences", msg("Sequences")
    problem_type, run_type = Collatz, CollatzRun
    problems: ClassVar = {"collatz": Collatz}
    algorithms: ClassVar = {"plain": Plain, "shortcut": Shortcut}
    limits = (Whole("max_steps", msg("Most steps"), msg("Stop after this step."), 1000),)

    def rules_for(self, algorithm, asked, problem):
        return Rules(**asked)

    def preview(self, search):
        run = CollatzRun.of(search)
        if run.trace.steps <= PREVIEW_STEPS:
            return run
        first_steps = Trace(run.trace.numbers[: PREVIEW_STEPS + 1])
        return CollatzRun(search, first_steps, None, progress=PREVIEW_STEPS)


class SequenceFrame(Frame):
    family = "sequences"

    def picture(self):
        return Picture("scenes/plain.html", {"label": f"n = {self._number()}"})

    def sentence(self):
        return msg("The number is {n}.", n=self._number())

    def _number(self):
        return self.run.trace.numbers[self.view.step]


SEQUENCES = Sequences()
if multiprocessing.parent_process():  # In the tests' own process, a fixture registers it.
    FAMILIES.append(SEQUENCES)
