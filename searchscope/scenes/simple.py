"""A problem of the user's own: its drawing of the current state, beside the search tree."""

from searchscope.scenes.base import HEIGHT, Picture, Scene, Shot
from searchscope.scenes.raster import data_url
from searchscope.scenes.text import text_width
from searchscope.scenes.tree import draw_tree

DRAWING_WIDTH, TREE_WIDTH = 270, 490
MOST_LINES, LONGEST_LINE = 60, 120


class SimpleScene(Scene):
    def draw(self, shot: Shot) -> Picture:
        drawing = self.problem.draw(shot.state)
        values: dict[str, object] = {"label": self.problem.label(shot.state)}
        if drawing.lstrip().startswith(("<svg", "<?xml")):
            # As an image, it can neither run a script nor break the page.
            values["image"] = data_url(drawing.strip().encode(), "image/svg+xml")
        else:
            lines = [line[:LONGEST_LINE] for line in drawing.splitlines()[:MOST_LINES]] or [""]
            widest = max(max(0.61 * len(line), text_width(line, 1)) for line in lines) or 1
            values["size"] = min(34, DRAWING_WIDTH / widest, (HEIGHT - 80) / 1.2 / len(lines))
            values["lines"] = lines
        if shot.frame:
            values["tree"] = draw_tree(shot.frame, self, (TREE_WIDTH, HEIGHT, 14))
        return Picture("scenes/simple.html", values)
