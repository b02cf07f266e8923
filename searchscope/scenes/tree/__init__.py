"""The search tree: top-down on the stage, and sideways in a small panel."""

from searchscope.scenes.tree.sideways import SidewaysTree, draw_small_tree, draw_tree
from searchscope.scenes.tree.top_down import (
    SKIPPED_LEGEND,
    TopDownTree,
    draw_large_tree,
    is_top_down_tree,
)
from searchscope.scenes.tree.window import PlacedNode, tree_caption, tree_window

TreeDrawing = SidewaysTree | TopDownTree

__all__ = [
    "SKIPPED_LEGEND",
    "PlacedNode",
    "TopDownTree",
    "TreeDrawing",
    "draw_large_tree",
    "draw_small_tree",
    "draw_tree",
    "is_top_down_tree",
    "tree_caption",
    "tree_window",
]
