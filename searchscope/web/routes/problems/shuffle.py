"""Deals a random board, and redirects to it so that the run is still a function of its URL."""

import random
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from searchscope.explorer.view import read_view
from searchscope.teaching.try_it.puzzle import distances_to_goal
from searchscope.web.form import Form
from searchscope.web.services import services
from solver import InputError
from solver.problems.puzzle import Board, Puzzle
from solver.problems.puzzle.ranking import MAX_RANKED
from solver.text.messages import msg

routes = Blueprint("shuffle", __name__)


def _deal(puzzle: Puzzle, moves: int | None) -> Board:
    if moves is None:
        return puzzle.shuffled(random.Random())
    if (distances := distances_to_goal(puzzle, services())) is None:
        why = msg("An exact difficulty needs a board of at most {most} cells.", most=MAX_RANKED)
        raise InputError("shuffle", why)
    if not (count := int((distances.depths == moves).sum())):
        why = msg("No board is that hard. The hardest is {most} moves from this goal.")
        raise InputError("shuffle", why.using(most=distances.depths.max()))
    chosen = random.randrange(count)
    return distances.at_depth(moves, slice(chosen, chosen + 1))[0]


@routes.get("/puzzle/shuffle")
@routes.get("/puzzle/<any(play, map, predict, check, own_search):tool>/shuffle")
def shuffle(tool: str = "") -> ResponseReturnValue:
    query = Form("puzzle", request.args, None, None).query
    try:
        puzzle = services().runs.problem("puzzle", query)
    except InputError:
        puzzle = Puzzle()
        query = {name: query[name] for name in query.keys() - {"goal", "width"}}
    moves = read_view("puzzle", {"shuffle": request.args.get("shuffle", "")}).shuffle
    query["start"] = puzzle.as_typed(_deal(puzzle, moves))
    if moves is not None:
        query["shuffle"] = str(moves)
    page = url_for(f"{tool}.page" if tool else "pages.explorer", kind="puzzle")
    return redirect(f"{page}?{urlencode(query)}")
