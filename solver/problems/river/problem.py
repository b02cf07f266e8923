"""The jealous husbands: couples cross a river, and no wife is with another man without her own.

On a safe pair of banks, either all the husbands are together or every wife is with her husband.
So the numbers on the left bank say everything but who is who, and they are a state's class.
Missionaries and cannibals have the same classes. The wolf, goat and cabbage have no two alike.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any, ClassVar, NamedTuple

from solver.errors import InputError
from solver.family import Example
from solver.options import Choice, Switch, Text, Whole
from solver.problem import Problem, Soundness, heuristic_option
from solver.text.messages import Message, counted, excerpt, listed, msg

MAX_NAMED_COUPLES = 12
VARIANT = Choice(
    "variant",
    msg("Puzzle"),
    msg("Who crosses, and what is unsafe."),
    "jealous",
    choices={
        "jealous": msg("Jealous husbands"),
        "missionaries": msg("Missionaries and cannibals"),
        "wolf": msg("Wolf, goat and cabbage"),
    },
)
SAFETY_RULES = {
    "jealous": msg("No wife may be with another man unless her husband is there."),
    "missionaries": msg("Cannibals (C) must never outnumber the missionaries (M) beside them."),
    "wolf": msg("Without the farmer, the wolf eats the goat and the goat eats the cabbage."),
}

Banks = tuple[int, int, bool]
"""The husbands and the wives on the left bank, and whether the boat is there.

With symmetry the two numbers are counts. Without it they are sets, one bit a couple.
"""


class Party(NamedTuple):
    """A group of people, as two bit sets with one bit for each couple."""

    husbands: int
    wives: int

    @property
    def size(self) -> int:
        return self.husbands.bit_count() + self.wives.bit_count()

    def without(self, others: "Party") -> "Party":
        return Party(self.husbands & ~others.husbands, self.wives & ~others.wives)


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


def crossed(state: Banks, crew: Party) -> Banks:
    """A state of named people, after a crew has rowed over."""
    return state[0] ^ crew.husbands, state[1] ^ crew.wives, not state[2]


def _subsets(people: int, size: int) -> Iterator[int]:
    return map(sum, combinations([1 << (number - 1) for number in members(people)], size))


def _parties(among: Party, men: int, women: int) -> Iterator[Party]:
    for husbands in _subsets(among.husbands, men):
        yield from (Party(husbands, wives) for wives in _subsets(among.wives, women))


def _example(couples: int, boat: int, lesson: Message) -> Example:
    title = msg("{couples} couples, boat for {boat}", couples=couples, boat=boat)
    return Example(title, lesson, {"couples": str(couples), "boat": str(boat)})


class River(Problem[Banks]):
    """Smaller crews are tried first, then those with fewer husbands, then lower numbers."""

    kind, title, position = "river", msg("River"), 4
    variant, letters, most_named = "jealous", "HW", MAX_NAMED_COUPLES
    default_algorithm = "bfs"
    equal_costs = True
    soundness = Soundness(admissible=True, consistent=True)
    examples = (
        _example(3, 2, msg("The classic puzzle of the jealous husbands.")),
        _example(4, 2, msg("One couple more, and the search proves it impossible.")),
        _example(5, 3, msg("The most that a boat for three can carry over.")),
        _example(7, 4, msg("Try it with symmetry off, and compare the work.")),
        _example(11, 4, msg("A boat for four carries any number across.")),
        Example(
            VARIANT.choices["missionaries"],
            msg("A different story, solved by the same 11 crossings."),
            {"variant": "missionaries"},
        ),
        Example(
            VARIANT.choices["wolf"],
            msg("Ten states, and a goat that has to be rowed back."),
            {"variant": "wolf"},
        ),
    )
    must_fit: ClassVar = {"couples": ("start",), "boat": ("start",)}
    options = (
        VARIANT,
        Whole("couples", msg("Couples"), msg("How many couples cross."), 3, low=1, high=10_000),
        Whole("boat", msg("Boat"), msg("How many people the boat holds."), 2, low=1, high=20_000),
        Text("start", msg("Start"), msg("A state to start from, by name, such as 3,1,R.")),
        Switch(
            "symmetry",
            msg("Symmetry"),
            msg("Merge states that differ only in which couple is which."),
            True,
        ),
        heuristic_option(
            msg("The estimate h: trips is the crossings needed if no one were jealous."),
            "trips",
            {"trips": msg("Trips"), "zero": msg("Zero")},
        ),
    )

    def __init__(
        self, couples: int = 3, boat: int = 2, symmetry: bool = True, heuristic: str = "trips"
    ) -> None:
        if not symmetry and couples > self.most_named:
            why = msg("Without symmetry the limit is {most} couples.", most=self.most_named)
            raise InputError("couples", why)
        self.couples, self.boat, self.symmetry = couples, boat, symmetry
        self.heuristic_name = heuristic
        self.everyone = Party((1 << couples) - 1, (1 << couples) - 1)
        self.start = (couples, couples, True) if symmetry else (*self.everyone, True)

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> "River":
        sizes = {name: values[name] for name in values.keys() - {"variant", "start"}}
        variant = values.get("variant", cls.variant)
        river = (cls if variant == cls.variant else VARIANTS[variant])(**sizes)
        return river.starting_at(river.state_named(values["start"])) if "start" in values else river

    def state_named(self, name: str) -> Banks:
        *words, side = re.findall(r"\w+", self.untranslated(name).upper()) or [""]
        state = None
        if not self.symmetry:
            men, women = (list(_subsets(group, 1)) for group in self.everyone)
            husbands = sum(one for one in men if self.roll_call(Party(one, 0)).upper() in words)
            wives = sum(one for one in women if self.roll_call(Party(0, one)).upper() in words)
            if Party(husbands, wives).size == len(words):
                state = (husbands, wives, side == "L")
        elif len(words) == 2 and all(w.isdecimal() and int(w) <= self.couples for w in words):
            state = (int(words[0]), int(words[1]), side == "L")
        # Moves lead only to safe states, so a state is safe if its first move can be undone.
        onward = next(self.moves(state), None) if state and side in ("L", "R") else None
        if state and onward and any(back == state for back, _ in self.moves(onward[0])):
            return state
        why = msg("“{name}” is not a safe state with a move to make. Names look like {example}.")
        raise InputError("start", why.using(name=excerpt(name), example=self.label(self.start)))

    def options_to_start_at(self, state: Banks) -> Mapping[str, str]:
        return {"start": self.name(state)}

    def merged(self) -> "River":
        """The same puzzle with symmetry on, so that its states are equivalence classes."""
        return type(self)(self.couples, self.boat)

    def settings(self) -> dict[str, object]:
        sizes = {"variant": self.variant, "couples": self.couples, "boat": self.boat}
        return {**sizes, "symmetry": self.symmetry, "heuristic": self.heuristic_name}

    def moves(self, state: Banks) -> Iterator[tuple[Banks, int]]:
        husbands, wives, boat_left = state
        sign = -1 if boat_left else 1
        for men, women in self._safe_crew_sizes(state):
            if self.symmetry:
                yield (husbands + sign * men, wives + sign * women, not boat_left), 1
            else:
                for crew in self._named_crews(state, men, women):
                    yield crossed(state, crew), 1

    def is_goal(self, state: Banks) -> bool:
        return state == (0, 0, False)

    def goals(self) -> Sequence[Banks]:
        return ((0, 0, False),)

    def estimate(self, state: Banks) -> int:
        waiting = state[0] + state[1] if self.symmetry else self.left_bank(state).size
        boat_left = state[2]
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

    def label(self, state: Banks) -> str:
        return re.sub("^,", "∅,", self.translated(self.name(state)))

    def action(self, before: Banks, after: Banks) -> str:
        return self.roll_call(self.crew(before, after))

    def roll_call(self, party: Party) -> str:
        groups = zip(self.letters, party, strict=True)
        return " ".join(f"{letter}{n}" for letter, people in groups for n in members(people))

    def class_of(self, state: Banks) -> Banks:
        if self.symmetry:
            return state
        return state[0].bit_count(), state[1].bit_count(), state[2]

    def head_count(self, party: Party) -> Message:
        """A party as symmetry sees it: how many of each kind, and not who."""
        husbands = counted("{n} husband", "{n} husbands", party.husbands.bit_count())
        return listed([husbands, counted("{n} wife", "{n} wives", party.wives.bit_count())])

    def class_size(self, counts: Banks) -> int:
        """How many states a class stands for."""
        husbands, wives, _ = counts
        return math.comb(self.couples, husbands if 0 < husbands < self.couples else wives)

    def states_in(self, counts: Banks) -> Iterator[Party]:
        """Who is on the left bank, in each state that a class stands for."""
        husbands, wives, _ = counts
        for women in _subsets(self.everyone.wives, wives):
            yield Party(women if husbands == wives else (1 << husbands) - 1, women)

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
        here, safe = self.by_the_boat(state), set(self._safe_crew_sizes(state))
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
        staying = self.by_the_boat(state).without(crew)
        landed = self.everyone.without(staying)
        for party, why in (
            (crew, msg("W{wife} rows with H{man}, without H{wife}")),
            (staying, msg("W{wife} is left with H{man}, without H{wife}")),
            (landed, msg("W{wife} meets H{man}, without H{wife}")),
        ):
            if party.husbands and (alone := party.wives & ~party.husbands):
                return why.using(wife=alone.bit_length(), man=party.husbands.bit_length())
        return None

    def by_the_boat(self, state: Banks) -> Party:
        left = self.left_bank(state)
        return left if state[2] else self.everyone.without(left)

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
        here = self.by_the_boat(state)
        for husbands in _subsets(here.husbands, men):
            staying = here.husbands ^ husbands
            if staying in (0, self.everyone.husbands):
                yield from (Party(husbands, wives) for wives in _subsets(here.wives, women))
            elif not staying & ~here.wives:
                yield Party(husbands, here.wives ^ staying)


class Missionaries(River):
    """Missionaries, in the husbands' place, must never be outnumbered by cannibals."""

    # Any missionary may stand with any cannibal, so there are far more named states.
    variant, letters, most_named = "missionaries", "MC", 7

    def head_count(self, party: Party) -> Message:
        missionaries = counted("{n} missionary", "{n} missionaries", party.husbands.bit_count())
        cannibals = counted("{n} cannibal", "{n} cannibals", party.wives.bit_count())
        return listed([missionaries, cannibals])

    def class_size(self, counts: Banks) -> int:
        return math.comb(self.couples, counts[0]) * math.comb(self.couples, counts[1])

    def states_in(self, counts: Banks) -> Iterator[Party]:
        return _parties(self.everyone, counts[0], counts[1])

    def objection(self, state: Banks, crew: Party) -> Message | None:
        staying = self.by_the_boat(state).without(crew)
        landed = self.everyone.without(staying)
        for party, why in (
            (crew, msg("more cannibals ({many}) than missionaries ({few}) in the boat")),
            (staying, msg("more cannibals ({many}) than missionaries ({few}) stay behind")),
            (landed, msg("more cannibals ({many}) than missionaries ({few}) where the boat lands")),
        ):
            few, many = (people.bit_count() for people in party)
            if 0 < few < many:
                return why.using(few=few, many=many)
        return None

    def _named_crews(self, state: Banks, men: int, women: int) -> Iterator[Party]:
        return _parties(self.by_the_boat(state), men, women)


class Farmer(River):
    """A party is the farmer, who alone can row, and his goods: a wolf, a goat and a cabbage."""

    variant = "wolf"
    LABELS: ClassVar = {
        "farmer": msg("farmer"),
        "wolf": msg("wolf"),
        "goat": msg("goat"),
        "cabbage": msg("cabbage"),
    }
    NAMES = tuple(LABELS)
    WOLF, GOAT, CABBAGE = 1, 2, 4

    def __init__(
        self, couples: int = 3, boat: int = 2, symmetry: bool = False, heuristic: str = "trips"
    ) -> None:
        super().__init__(3, boat, False, heuristic)
        self.everyone = Party(1, self.WOLF | self.GOAT | self.CABBAGE)
        self.start = (*self.everyone, True)
        if couples != self.couples:
            self.warnings = (msg("This puzzle has no couples, so their number is ignored."),)

    def moves(self, state: Banks) -> Iterator[tuple[Banks, int]]:
        for crew in self._crews(state):
            if not self.objection(state, crew):
                yield crossed(state, crew), 1

    def roll_call(self, party: Party) -> str:
        return " ".join(self.NAMES[n - 1] for n in members(party.husbands | party.wives << 1))

    def translated(self, text: str) -> str:
        return re.sub("[a-z]+", lambda word: str(self.LABELS.get(word[0], word[0])), text)

    def untranslated(self, text: str) -> str:
        for name, label in self.LABELS.items():
            text = text.replace(str(label), name)
        return text

    def class_of(self, state: Banks) -> Banks:
        return state

    def class_size(self, counts: Banks) -> int:
        return 1

    def states_in(self, counts: Banks) -> Iterator[Party]:
        yield self.left_bank(counts)

    def refusals(self, state: Banks, most: int) -> list[Refusal]:
        judged = ((crew, self.objection(state, crew)) for crew in self._crews(state))
        unsafe = [(self.translated(self.roll_call(crew)), why) for crew, why in judged if why]
        return [Refusal(*each) for each in unsafe[:most]]

    def objection(self, state: Banks, crew: Party) -> Message | None:
        if not crew.husbands:
            return msg("only the farmer can row")
        alone = self.by_the_boat(state).without(crew).wives
        if alone & self.GOAT and alone & self.WOLF:
            return msg("the wolf eats the goat")
        if alone & self.GOAT and alone & self.CABBAGE:
            return msg("the goat eats the cabbage")
        return None

    def _crews(self, state: Banks) -> Iterator[Party]:
        here = self.by_the_boat(state)
        for goods in range(min(self.boat, here.size)):
            yield from _parties(here, 1, goods)


VARIANTS: dict[str, type[River]] = {each.variant: each for each in (River, Missionaries, Farmer)}
