"""A problem of the user's own: its drawing of the current state, beside the search tree."""

from searchscope.scenes.base import HEIGHT, Focus, Picture, Scene
from searchscope.scenes.raster import data_url
from searchscope.scenes.text import text_width
from searchscope.scenes.tree import draw_tree

DRAWING_WIDTH, TREE_WIDTH = 270, 490
MAX_LINES, MAX_LINE_LENGTH = 60, 120


class SimpleScene(Scene):
    def draw(self, focus: Focus) -> Picture:
        drawing = self.problem.draw(focus.state)
        values: dict[str, object] = {"label": self.problem.label(focus.state)}
        if drawing.lstrip().startswith(("<svg", "<?xml")):
            # As an image, it can neither run a script nor break the page.
            values["image"] = data_url(drawing.strip().encode(), "image/svg+xml")
        else:
            lines = [line[:MAX_LINE_LENGTH] for line in drawing.splitlines()[:MAX_LINES]] or [""]
            widest = max(max(0.61 * len(line), text_width(line, 1)) for line in lines) or 1
            values["size"] = min(34, DRAWING_WIDTH / widest, (HEIGHT - 80) / 1.2 / len(lines))
            values["lines"] = lines
        if focus.step:
            values["tree"] = draw_tree(focus.step, self, (TREE_WIDTH, HEIGHT, 14))
        return Picture("scenes/simple.html", values)
