"""Rowing by hand. A move is its crew, such as `H1-W1`."""

from collections.abc import Collection

from searchscope.explorer.host import Host
from searchscope.scenes.base import Picture
from searchscope.scenes.river.banks import RiverScene
from searchscope.teaching.try_it.base import Advice, Illegal, TryIt, Turn
from solver import InputError
from solver.analysis.true_costs import least_costs
from solver.problems.river import Banks, Party, River
from solver.problems.river.problem import SAFETY_RULES, crossed
from solver.problems.river.symmetry import ACROSS
from solver.text.messages import excerpt, msg

BETWEEN_NAMES = "-"


class RiverByHand(TryIt):
    kind = "river"
    problem: River
    scene: RiverScene

    def __init__(self, river: River, host: Host) -> None:
        if river.couples > river.most_named:
            why = msg("By hand the limit is {most} couples.", most=river.most_named)
            raise InputError("couples", why)
        # A visitor picks particular people, so symmetry is turned off.
        named = type(river)(river.couples, river.boat, symmetry=False)
        super().__init__(named.starting_at((*river.left_bank(river.start), river.start[2])), host)
        told = msg("Click who gets into the boat, then Cross. {rule}")
        self.instructions = told.using(rule=SAFETY_RULES[river.variant])

    def after(self, state: Banks, move: str) -> Banks:
        names = [name for name in move.split(BETWEEN_NAMES) if name]
        here, boat = self._names(self.problem.by_the_boat(state)), self.problem.boat
        if absent := [name for name in names if name not in here]:
            raise Illegal(msg("“{name}” is not by the boat.", name=excerpt(absent[0])))
        crew = self._party(names)
        if not crew.size:
            raise Illegal(msg("The boat cannot cross empty. Click someone to row it."))
        if crew.size > boat:
            raise Illegal(msg("The boat holds only {boat}.", boat=boat))
        if why := self.problem.objection(state, crew):
            raise Illegal(msg("That crossing is **not allowed**: {why}.", why=why))
        return crossed(state, crew)

    def advice(self, state: Banks) -> Advice:
        river = self.problem
        # Every crossing can be rowed back, so a search from the goal gives the distance to it.
        remaining = least_costs(river.merged().starting_at(ACROSS)) or {}
        if (moves := remaining.get(river.class_of(state))) is None:
            return Advice(None)
        onward = (after for after, _ in river.moves(state))
        return Advice(moves, min(onward, key=lambda after: remaining[river.class_of(after)]))

    def draw(self, turn: Turn) -> Picture:
        river, focus = self.problem, self.focus(turn)
        here = [] if focus.solved else self._names(river.by_the_boat(turn.state))
        aboard = [name for name in here if name in turn.picked.split(BETWEEN_NAMES)]
        values = {
            **self.scene.banks(focus, self._party(aboard)),
            "aboard": aboard,
            "hinted": self._names(river.crew(turn.state, turn.hinted)) if turn.hinted else [],
            "clicks": {name: self._click(turn, aboard, name) for name in here},
            "cross": self._attempt(turn, aboard, aboard),
        }
        return Picture("problems/river/try_it.html", values)

    def _click(self, turn: Turn, aboard: list[str], name: str) -> dict[str, str]:
        crew = [other for other in aboard if other != name] if name in aboard else [*aboard, name]
        if name not in aboard and len(crew) > self.problem.boat:
            return self._attempt(turn, crew, aboard)
        # A hint stays up while its crew is being seated.
        hint = "on" if turn.hinted else ""
        return turn.changes(picked=BETWEEN_NAMES.join(crew)) | {"hint": hint}

    def _attempt(self, turn: Turn, crew: list[str], aboard: list[str]) -> dict[str, str]:
        """The page after a crossing. If it is refused, nobody leaves the boat."""
        move = BETWEEN_NAMES.join(crew) or BETWEEN_NAMES
        try:
            self.after(turn.state, move)
        except Illegal:
            return turn.changes(move, picked=BETWEEN_NAMES.join(aboard))
        return turn.changes(move)

    def _names(self, party: Party) -> list[str]:
        return self.problem.roll_call(party).split()

    def _party(self, names: Collection[str]) -> Party:
        each = [person.party for person in self.scene.cast if person.name in names]
        return Party(sum(one.husbands for one in each), sum(one.wives for one in each))
