"""The jealous husbands: couples cross a river, and no wife is with another man without her own.

On a safe pair of banks, either all the husbands are together or every wife is with her husband.
So the numbers on the left bank say everything but who is who, and they are a state's class.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from solver.errors import InputError
from solver.messages import Message, msg
from solver.options import Choice, Switch, Whole
from solver.problem import Example, Problem, Soundness

MOST_NAMED_COUPLES = 12

Banks = tuple[int, int, bool]
"""The husbands and the wives on the left bank, and whether the boat is there.

With symmetry the two numbers are counts. Without it they are sets, one bit a couple.
"""


class Party(NamedTuple):
    """Some people, as two sets with one bit a couple."""

    husbands: int
    wives: int

    @property
    def size(self) -> int:
        return self.husbands.bit_count() + self.wives.bit_count()


class Refusal(NamedTuple):
    crew: str
    why: Message


def members(people: int) -> list[int]:
    """The couple numbers in a set, from 1."""
    numbers = []
    while people:
        numbers.append((people & -people).bit_length())
        people &= people - 1
    return numbers


def _subsets(people: int, size: int) -> Iterator[int]:
    return map(sum, combinations([1 << (number - 1) for number in members(people)], size))


def _example(couples: int, boat: int, lesson: Message) -> Example:
    title = msg("{couples} couples, boat for {boat}", couples=couples, boat=boat)
    return Example(title, lesson, {"couples": str(couples), "boat": str(boat)})


class River(Problem[Banks]):
    """Smaller crews are tried first, then those with fewer husbands, then lower numbers."""

    kind, title, position = "river", msg("River"), 4
    default_algorithm = "bfs"
    equal_costs = True
    soundness = Soundness(admissible=True, consistent=True)
    examples = (
        _example(3, 2, msg("The classic puzzle of the jealous husbands.")),
        _example(4, 2, msg("One couple more, and the search proves it impossible.")),
        _example(5, 3, msg("The most that a boat for three can carry over.")),
        _example(7, 4, msg("Try it with symmetry off, and compare the work.")),
        _example(11, 4, msg("A boat for four carries any number across.")),
    )
    options = (
        Whole("couples", msg("Couples"), msg("How many couples cross."), 3, low=1, high=10_000),
        Whole("boat", msg("Boat"), msg("How many people the boat holds."), 2, low=1, high=20_000),
        Switch(
            "symmetry",
            msg("Symmetry"),
            msg("Merge states that differ only in which couple is which."),
            True,
        ),
        Choice(
            "heuristic",
            msg("Heuristic"),
            msg("The estimate h: trips is the crossings needed if no one were jealous."),
            "trips",
            choices={"trips": msg("Trips"), "zero": msg("Zero")},
        ),
    )

    def __init__(
        self, couples: int = 3, boat: int = 2, symmetry: bool = True, heuristic: str = "trips"
    ) -> None:
        if not symmetry and couples > MOST_NAMED_COUPLES:
            why = msg("Without symmetry the limit is {most} couples.", most=MOST_NAMED_COUPLES)
            raise InputError("couples", why)
        self.couples, self.boat, self.symmetry = couples, boat, symmetry
        self.heuristic_name = heuristic
        self._everyone = (1 << couples) - 1
        everyone = couples if symmetry else self._everyone
        self.start = (everyone, everyone, True)

    def settings(self) -> dict[str, object]:
        sizes = {"couples": self.couples, "boat": self.boat}
        return {**sizes, "symmetry": self.symmetry, "heuristic": self.heuristic_name}

    def moves(self, state: Banks) -> Iterator[tuple[Banks, int]]:
        husbands, wives, boat_left = state
        sign = -1 if boat_left else 1
        for men, women in self._safe_crew_sizes(state):
            if self.symmetry:
                yield (husbands + sign * men, wives + sign * women, not boat_left), 1
            else:
                for crew in self._named_crews(state, men, women):
                    yield (husbands ^ crew.husbands, wives ^ crew.wives, not boat_left), 1

    def is_goal(self, state: Banks) -> bool:
        return state == (0, 0, False)

    def goals(self) -> Sequence[Banks]:
        return ((0, 0, False),)

    def estimate(self, state: Banks) -> int:
        husbands, wives, boat_left = self.class_of(state)
        waiting = husbands + wives
        if self.heuristic_name == "zero" or not waiting:
            return 0
        # Someone must row the boat back, so each round trip gains one less than a boatful.
        beyond_last_trip = max(0, waiting + (not boat_left) - self.boat)
        return (not boat_left) + 2 * math.ceil(beyond_last_trip / max(1, self.boat - 1)) + 1

    def name(self, state: Banks) -> str:
        side = "L" if state[2] else "R"
        if self.symmetry:
            return f"{state[0]},{state[1]},{side}"
        return f"{self.roll_call(self.left_bank(state))},{side}"

    def action(self, before: Banks, after: Banks) -> str:
        return self.roll_call(self.crew(before, after))

    def roll_call(self, party: Party) -> str:
        husbands = [f"H{number}" for number in members(party.husbands)]
        return " ".join(husbands + [f"W{number}" for number in members(party.wives)])

    def class_of(self, state: Banks) -> Banks:
        if self.symmetry:
            return state
        return state[0].bit_count(), state[1].bit_count(), state[2]

    def left_bank(self, state: Banks) -> Party:
        """Who is on the left. A class is played by its lowest-numbered people.

        Any safe move between classes is then legal between those very people, so a
        solution names its crews consistently from start to end.
        """
        if self.symmetry:
            return Party((1 << state[0]) - 1, (1 << state[1]) - 1)
        return Party(state[0], state[1])

    def crew(self, before: Banks, after: Banks) -> Party:
        was, now = self.left_bank(before), self.left_bank(after)
        return Party(was.husbands ^ now.husbands, was.wives ^ now.wives)

    def refusals(self, state: Banks, most: int) -> list[Refusal]:
        """Unsafe crossings from a state, one for each mix of husbands and wives."""
        here, safe = self._by_the_boat(state), set(self._safe_crew_sizes(state))
        men_here, women_here = members(here.husbands), members(here.wives)
        if state[2]:
            men_here, women_here = men_here[::-1], women_here[::-1]
        mixes = (
            (men, size - men)
            for size in range(1, min(self.boat, here.size) + 1)
            for men in range(max(0, size - len(women_here)), min(size, len(men_here)) + 1)
            if (men, size - men) not in safe
        )
        refusals = []
        for men, women in islice(mixes, most):
            crew = Party(
                sum(1 << (number - 1) for number in men_here[:men]),
                sum(1 << (number - 1) for number in women_here[:women]),
            )
            if why := self.objection(state, crew):
                refusals.append(Refusal(self.roll_call(crew), why))
        return refusals

    def objection(self, state: Banks, crew: Party) -> Message | None:
        """Why a crossing is unsafe, if it is."""
        here = self._by_the_boat(state)
        staying = Party(here.husbands & ~crew.husbands, here.wives & ~crew.wives)
        landed = Party(self._everyone ^ staying.husbands, self._everyone ^ staying.wives)
        for party, why in (
            (crew, msg("W{wife} rows with H{man}, without H{wife}")),
            (staying, msg("W{wife} is left with H{man}, without H{wife}")),
            (landed, msg("W{wife} meets H{man}, without H{wife}")),
        ):
            if party.husbands and (alone := party.wives & ~party.husbands):
                return why.using(wife=alone.bit_length(), man=party.husbands.bit_length())
        return None

    def _by_the_boat(self, state: Banks) -> Party:
        left = self.left_bank(state)
        if state[2]:
            return left
        return Party(self._everyone ^ left.husbands, self._everyone ^ left.wives)

    def _safe_crew_sizes(self, state: Banks) -> list[tuple[int, int]]:
        """Each safe (husbands, wives) in the boat, worked out from what may be left behind."""
        men, women, boat_left = self.class_of(state)
        if not boat_left:
            men, women = self.couples - men, self.couples - women
        crews: set[tuple[int, int]] = set()
        if men == self.couples:  # All the husbands stay.
            crews.update((0, going) for going in range(min(women, self.boat) + 1))
        # All the husbands go, or none is here.
        crews.update((men, going) for going in range(min(women, self.boat - men) + 1))
        fewest_staying = max(0, math.ceil((men + women - self.boat) / 2))
        for staying in range(fewest_staying, min(men, women) + 1):  # Whole couples stay.
            crews.add((men - staying, women - staying))
        return sorted(crews - {(0, 0)}, key=lambda crew: (sum(crew), crew))

    def _named_crews(self, state: Banks, men: int, women: int) -> Iterator[Party]:
        here = self._by_the_boat(state)
        for husbands in _subsets(here.husbands, men):
            staying = here.husbands ^ husbands
            if staying in (0, self._everyone):
                yield from (Party(husbands, wives) for wives in _subsets(here.wives, women))
            elif not staying & ~here.wives:
                yield Party(husbands, here.wives ^ staying)
