"""Try it yourself."""

from dataclasses import replace
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from searchscope.teaching.try_it import TRY_IT
from searchscope.teaching.try_it.base import Advice, TryIt, Turn
from searchscope.web.page_cache import cached_page
from searchscope.web.services import services
from searchscope.web.tools import NO_SEARCH, Tool, tool_page
from solver.algorithms import Algorithm
from solver.errors import InputError
from solver.options import Switch, Text
from solver.text.messages import Message, counted, msg, sentences

routes = Blueprint("play", __name__)
TOOL = Tool(
    6,
    "play.page",
    msg("Try it"),
    tuple(TRY_IT),
    (
        Text("played", msg("Played"), msg("The moves made so far."), "", longest=10_000),
        Text("picked", msg("Picked"), msg("What is chosen for the next move."), ""),
        Switch("hint", msg("Hint"), msg("Show a best next move."), False),
    ),
    hides=NO_SEARCH,
)


def _finish(made: int, least: int | None) -> Message:
    solved = counted("**Solved** in {n:,} move.", "**Solved** in {n:,} moves.", made)
    if least is None:
        return sentences(solved, msg("The fewest possible could not be worked out."))
    if least == made:
        return sentences(solved, msg("That is the **fewest possible**."))
    return sentences(solved, msg("The fewest possible is **{least:,}**.", least=least))


def _hint(game: TryIt, turn: Turn, advice: Advice) -> Message:
    if advice.gave_up:
        return msg("No hint: the search ran out of time.")
    if advice.moves is None:
        obstacle = game.problem.obstacle()
        return sentences(msg("It is **impossible** to reach the goal from here."), obstacle)
    return counted(
        "A best move: {move}. The goal is {n:,} move away.",
        "A best move: {move}. The goal is {n:,} moves away.",
        advice.moves,
        move=game.scene.tell_move(turn.state, advice.best_next),
    )


@routes.get("/<problem:kind>/play")
@cached_page
def page(kind: str) -> ResponseReturnValue:
    def build(search: Algorithm, asked: dict[str, Any]) -> dict[str, object]:
        if not search.problem.as_shipped:  # Its hints would be about another problem.
            raise InputError("problem", msg("Try it knows only the built-in moves and goal."))
        game = TRY_IT[kind](search.problem, services())
        turn = replace(game.replay(asked["played"]), picked=asked["picked"])
        solved = game.problem.is_goal(turn.state)
        said: Message | None = turn.refusal or game.instructions
        if solved:
            advice = game.advice(game.problem.start)
            said = advice and _finish(len(turn.moves), advice.moves)
        elif asked["hint"]:
            advice = game.advice(turn.state)
            said = advice and _hint(game, turn, advice)
            turn = replace(turn, refusal=None, hinted=advice and advice.best_next)
        return {"game": game, "turn": turn, "said": said, "solved": solved}

    return tool_page(TOOL, kind, "teaching/try_it.html", build)
