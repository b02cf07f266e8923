"""A graph too large to label: all its edges as a backdrop, with the search as dots over them."""

from functools import cached_property

import numpy as np

from searchscope.scenes.base import HEIGHT, WIDTH, Image, Picture, Shot
from searchscope.scenes.graph import GraphScene
from searchscope.scenes.positions import Points, fit, node_positions
from searchscope.scenes.raster import EXPANDED, FRONTIER, Bins, overlay_url
from solver.messages import excerpt

MARKED_FRONTIER = 12
MOST_PATH_POINTS = 600


class StreetMapScene(GraphScene):
    @cached_property
    def _index(self) -> dict[str, int]:
        return {node: number for number, node in enumerate(self.problem.graph.nodes)}

    @cached_property
    def _points(self) -> Points:
        return fit(node_positions(self.problem.graph), (WIDTH, HEIGHT), (24, 24), 1)

    @cached_property
    def _bins(self) -> Bins:
        return Bins(self._index.__getitem__)

    def _at(self, node: str) -> tuple[float, float]:
        x, y = self._points[self._index[node]]
        return x, y

    def backdrop(self) -> Image:
        ends = {tuple(sorted(edge[:2])) for edge in self.problem.graph.edges}
        path = "".join(
            "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*self._at(a), *self._at(b))
            for a, b in sorted(ends)
        )
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">'
            f'<path d="{path}" stroke="#8b95a5" stroke-width=".5" fill="none"/></svg>'
        )
        return Image(svg.encode(), "image/svg+xml")

    def draw(self, shot: Shot) -> Picture:
        problem, frame = self.problem, shot.frame
        stride = len(shot.trail) // MOST_PATH_POINTS + 1
        path = [self._at(node) for node in [*shot.trail[::stride], shot.state]]
        marked = [frame.trace.states[n] for n in frame.frontier(MARKED_FRONTIER)] if frame else []
        values = {
            "overlay": self._overlay(shot),
            "path": " ".join(f"{x:.1f},{y:.1f}" for x, y in path),
            "frontier": [(node, *self._at(node)) for node in marked],
            "goals": [self._at(goal) for goal in problem.goal_names[:50]],
            "start": self._at(problem.start),
            "current": (excerpt(shot.state, 24), *self._at(shot.state)),
            "solved": shot.solved,
        }
        return Picture("scenes/street_map.html", values)

    def _overlay(self, shot: Shot) -> str:
        pixels = np.zeros((HEIGHT, WIDTH), np.uint8)
        if shot.frame:
            roles = self._bins.roles(shot.frame, len(self._index))
            for role in (EXPANDED, FRONTIER):
                x, y = self._points[roles == role].round().astype(int).T
                for dx, dy in np.ndindex(4, 4):
                    pixels[y + dy - 2, x + dx - 2] = role
        return overlay_url(pixels)
