"""The explorer: a web server and a command line around `solver`, and a player for notebooks."""

# Importing this package imports nothing else, not even `typing`, so that commands start quickly.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from solver.family import BaseRun

__all__ = ["show"]


def show(run: "BaseRun", vs: "BaseRun | None" = None, **options: object) -> None:
    """Display a run in a notebook's cell, as a player that needs no server or kernel.

    `run` is what `solver.solve` returns, and `vs` is a second run to play beside it.
    The options are those of the exported player:

    first, last     The steps to include. `last="end"` gives the end of a long run.
    stage           "tree" for the search tree, or "heuristic" for the plot of h.
    skipped         True to draw the tree's skipped repeats.
    panel           "heuristic" to mark where h is too high or not consistent.
    solution        The number of the solution to light.
    move            0 to replay the solution instead of the search.
    part            0 to open each step into its parts.

    Raises `solver.InputError` for a bad argument, and `RuntimeError` outside a notebook.
    """
    from searchscope.exports.notebook import display

    display([run] if vs is None else [run, vs], options)
