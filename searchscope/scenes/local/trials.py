"""Many trials: the share that succeeded, and a square for each of the latest."""

from searchscope.scenes.shapes import Box, Diagram, Label, Shape
from solver.local.traces import Trials
from solver.text.messages import msg

WIDTH, HEIGHT, COLUMNS, ROWS, PITCH, TOP = 440, 300, 20, 10, 20, 72


def draw_trials(trials: Trials, number: int, wanted: int, marked: bool) -> Diagram:
    """The first `number` of the trials. `marked` draws a ring round the last of them."""
    successes, page = trials.taken[number].successes, COLUMNS * ROWS
    rate = f"{successes / number:.1%}" if number else "–"
    told = msg("succeeded: {successes:,} of {trials:,}", successes=successes, trials=number)
    shapes: list[Shape] = [Label(WIDTH / 2, 22, rate, "headline", 34), Label(WIDTH / 2, 54, told)]
    first = max(0, number - 1) // page * page + 1
    last = min(wanted, first + page - 1)
    for each in range(first, last + 1):
        row, column = divmod(each - first, COLUMNS)
        x, y = WIDTH / 2 + (column - (COLUMNS - 1) / 2) * PITCH, TOP + (row + 0.5) * PITCH
        outcome = trials.taken[each].outcome if each <= number else "to-come"
        # A success is round, so that it does not depend on colour.
        box = Box(x, y, PITCH - 4, PITCH - 4, f"trial {outcome}", 8 if outcome == "found" else 2)
        shapes += [box, box.grown(2, "latest-trial")] if marked and each == number else [box]
    caption = msg("trials {first:,} to {last:,}", first=first, last=last)
    shapes.append(Label(WIDTH / 2, TOP + ROWS * PITCH + 14, caption, "tick", 14))
    return Diagram(WIDTH, HEIGHT, msg("Trials"), shapes)
