"""Changing the value of one leaf of a game tree."""

from flask import Blueprint, abort, request

from searchscope.web.form import Form
from searchscope.web.services import services
from solver.games.problems.tree import GameTree
from solver.games.trees.sources import EXAMPLE, GENERATOR
from solver.games.trees.text import with_leaf_value
from solver.options import Text, parse_options
from solver.text.messages import msg

routes = Blueprint("leaves", __name__)
CHANGE = (
    Text("leaf", msg("Leaf"), msg("The name of the leaf to change.")),
    Text("value", msg("Value"), msg("Its new value.")),
)


@routes.post("/game/leaf")
def change() -> dict[str, str]:
    """The changes to the page's address that give the changed tree."""
    asked = parse_options(CHANGE, {option.name: request.form.get(option.name) for option in CHANGE})
    tree = services().runs.problem("game", Form("game", request.form, None, None).query)
    if not isinstance(tree, GameTree):
        abort(404)
    text = with_leaf_value(tree.text, asked.get("leaf", ""), asked.get("value", ""))
    return {"text": text, **{option.name: "" for option in (EXAMPLE, *GENERATOR)}}
