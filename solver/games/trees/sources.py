"""The text of the tree that some options name: an example, typed text, a file or a seed."""

from collections.abc import Mapping
from typing import Any

from solver.errors import InputError
from solver.family import Example
from solver.formats import files
from solver.games.rules import SEED
from solver.games.trees.generated import generate
from solver.options import Choice, Text, Whole
from solver.text.messages import msg

MAX_TEXT_LENGTH = 400_000
RANDOM = "random"
EXAMPLE_TEXTS = {
    "textbook": "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
    "deep": "[[[[8, 7], [3, 9]], [[9, 8], [2, 4]]], [[[1, 8], [6, 9]], [[9, 9], [3, 4]]]]",
    "tie": "[[5, 8], [5, 1, 9], [7, 5, 4]]",
    "chance": "\n".join(
        [
            *("A: B C", "B: D E", "C: F G", "D: H I", "E: J K", "F: L M", "G: N O"),
            *(f"player({node}) = chance" for node in "BC"),
            *("p(D) = 1/2", "p(E) = 1/2", "p(F) = 1/4", "p(G) = 3/4"),
            *(f"value({n}) = {v}" for n, v in zip("HIJKLMNO", "24749862", strict=True)),
        ]
    ),
}
EXAMPLES = (
    Example(
        msg("Textbook tree"),
        msg("Alpha-beta finds the value without reading every leaf."),
        {"example": "textbook"},
    ),
    Example(
        msg("The deep cut"),
        msg("A bound from the root prunes a leaf four levels down."),
        {"example": "deep"},
    ),
    Example(msg("The tie"), msg("Courses differ on whether a tie prunes."), {"example": "tie"}),
    Example(
        msg("A throw of the dice"),
        msg("A chance node is worth the weighted mean of its children."),
        {"example": "chance", "algorithm": "minimax"},
    ),
    Example(
        msg("A random tree"),
        msg("Choose the seed, the branching and the depth."),
        {"example": RANDOM},
    ),
)
EXAMPLE = Choice(
    "example",
    msg("Example"),
    msg("A built-in tree."),
    "textbook",
    choices={each.options["example"]: each.title for each in EXAMPLES},
)
TEXT = Text(
    "text", msg("Tree text"), msg("A tree, as nested lists or statements."), longest=MAX_TEXT_LENGTH
)
BRANCHING = Whole(
    "branching",
    msg("Branching"),
    msg("Generate a tree with this many moves at each node."),
    2,
    low=1,
    high=16,
)
DEPTH = Whole(
    "depth", msg("Depth"), msg("Generate a tree with this many levels of moves."), 3, low=1, high=12
)
TREE_SEED = Whole(
    "tree_seed",
    msg("Tree seed"),
    msg("Generate the tree that has this number. By default, it is the same as the seed."),
    high=SEED.high,
)
GENERATOR = (TREE_SEED, BRANCHING, DEPTH)
SOURCES = (EXAMPLE, TEXT, files.FILE, files.ENCODING, *GENERATOR, SEED)


def is_generated(values: Mapping[str, Any]) -> bool:
    return values.get("example") == RANDOM or bool(values.keys() & {o.name for o in GENERATOR})


def generator_settings(values: Mapping[str, Any]) -> dict[str, Any]:
    settings = {option.name: values.get(option.name, option.default) for option in GENERATOR}
    return settings | {
        TREE_SEED.name: values.get(TREE_SEED.name, values.get(SEED.name, SEED.default))
    }


def source_text(values: Mapping[str, Any]) -> str:
    source = files.source_given(values)
    files.refuse_without_a_file(values, files.ENCODING)
    if is_generated(values):
        if source and values.get("example") != RANDOM:
            given = next(option for option in GENERATOR if option.name in values)
            why = msg("{option} applies only to a generated tree.", option=given.named)
            raise InputError(given.name, why)
        return generate(**generator_settings(values))
    if source == "file":
        return files.read_text(values, MAX_TEXT_LENGTH)
    return str(values.get("text") or EXAMPLE_TEXTS[values.get("example", EXAMPLE.default)])
