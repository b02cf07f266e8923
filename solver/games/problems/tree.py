"""A game that is given as its whole tree."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from solver.errors import InputError
from solver.family import FormHints
from solver.formats.typed import quote
from solver.games.game import Game, Move, Player
from solver.games.trees import ordering, sources
from solver.games.trees.text import read_tree
from solver.games.trees.tree import MAX_NODES
from solver.games.values import Value, show
from solver.options import Choice
from solver.text.messages import excerpt, msg

MAX_LENGTH_TO_EDIT = 20_000
ROOT_PLAYER = Choice(
    "root_player",
    msg("First to move"),
    msg("Who moves at the root, unless the text says."),
    Player.MAX,
    choices={player: msg("{title}", title=player.name) for player in (Player.MAX, Player.MIN)},
)
ARRANGE = Choice(
    "arrange",
    msg("Children"),
    msg("Sorts each node's children by their true values, which a real search cannot know."),
    "typed",
    choices={"typed": msg("As typed"), "best": msg("Best first"), "worst": msg("Worst first")},
)


class GameTree(Game[str]):
    """A game tree that is typed or generated. A state is a node's name."""

    kind, title, position = "game", msg("Game tree"), 1
    options = (*sources.SOURCES, ROOT_PLAYER, ARRANGE)
    must_fit: ClassVar = {"text": ("root_player",), "example": ("root_player",)}
    defaults_from: ClassVar = {"tree_seed": "seed"}
    examples = sources.EXAMPLES
    max_plies, arrangements = MAX_NODES, ARRANGE.choices

    def __init__(
        self,
        text: str,
        root_player: Player | None = None,
        arrange: str = ARRANGE.default,
        source: str = "text",
    ) -> None:
        """`source` is the option to blame for a mistake in the text."""
        tree = read_tree(text, source)
        stated = tree.players.get(tree.root)
        if root_player and stated not in (None, Player.CHANCE, root_player):
            why = msg(
                "The text says that {player} moves at the root.", player=stated and stated.name
            )
            raise InputError(ROOT_PLAYER.name, why)
        first = stated if stated and stated is not Player.CHANCE else root_player or Player.MAX
        self.players = tree.all_players(first)
        if arrange != ARRANGE.default:
            tree = ordering.arranged(tree, self.players, best_first=arrange == "best")
        self.text, self.tree, self.start, self.start_name = text, tree, tree.root, tree.root
        self._settings: dict[str, object] = {ROOT_PLAYER.name: first, ARRANGE.name: arrange}
        self._moves = {node: self._moves_from(node) for node in tree.children}
        inner = [node for node, children in tree.children.items() if children]
        self.has_chance = any(self.players[node] is Player.CHANCE for node in inner)
        self.lacks_estimates = any(node not in tree.values for node in inner[1:])
        self.value_range = min(tree.values.values()), max(tree.values.values())
        self.nbytes = 10_000 + 700 * len(tree.children) + len(text)

    def _moves_from(self, node: str) -> list[Move]:
        chances = self.tree.chances_under(node) if self.players[node] is Player.CHANCE else {}
        return [Move(child, child, chances.get(child, 1)) for child in self.tree.children[node]]

    @classmethod
    def from_options(cls, values: Mapping[str, Any]) -> Self:
        asked = {o.name: values[o.name] for o in (ROOT_PLAYER, ARRANGE) if o.name in values}
        game = cls(
            sources.source_text(values), source="file" if "file" in values else "text", **asked
        )
        if sources.is_generated(values):
            game._settings |= sources.generator_settings(values)
        return game

    @classmethod
    def form_hints(cls, given: Mapping[str, str], problem: Any) -> FormHints:
        """The box has the example's text, even while another option is invalid."""
        if sources.is_generated(given):
            return {"example": sources.RANDOM}, {}
        return {
            "text": sources.EXAMPLE_TEXTS.get(given.get("example", sources.EXAMPLE.default), "")
        }, {}

    def settings(self) -> dict[str, object]:
        return self._settings

    @property
    def text_to_edit(self) -> str | None:
        return self.text if len(self.text) <= MAX_LENGTH_TO_EDIT else None

    def player(self, state: str) -> Player:
        return self.players[state]

    def moves(self, state: str) -> Sequence[Move]:
        return self._moves[state]

    def value(self, state: str) -> Value:
        return self.tree.values[state]

    def estimate(self, state: str) -> Value | None:
        return self.tree.values.get(state)

    def check_depth(self, max_depth: int) -> None:
        for node, depth in self.depths.items():
            if depth == max_depth and node not in self.tree.values:
                why = msg(
                    "{node} is at the depth limit, but has no estimate. "
                    "Raise the limit, or type the tree as statements with a line such as {line}."
                )
                line = f"value({excerpt(quote(node))}) = 3"
                raise InputError("max_depth", why.using(node=excerpt(node), line=line))

    @cached_property
    def depths(self) -> dict[str, int]:
        return self.tree.depths()

    @cached_property
    def height(self) -> int:
        return max(self.depths.values())

    @cached_property
    def longest_value(self) -> str:
        return max(map(show, self.tree.values.values()), key=len)

    @cached_property
    def leaf_count(self) -> int:
        return len(self.tree.leaves)

    @cached_property
    def fewest_leaves(self) -> int | None:
        """How few leaves alpha-beta can read, whatever the order of the children."""
        return None if self.has_chance else ordering.fewest_leaves(self.tree, self.players)
