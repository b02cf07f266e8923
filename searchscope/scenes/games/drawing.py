"""The parts of a game's picture, and what each says of its node, wherever it is placed."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from searchscope.scenes.games.faces import Face
from solver.games.game import Game
from solver.games.problems.tree import GameTree
from solver.games.recording.base import Node, Status, Step
from solver.games.recording.depth_first import DepthFirstStep, Window
from solver.games.recording.playouts import PlayoutStep, SampledNode
from solver.games.values import show, show_chance
from solver.text.messages import Message

TEXT_SIZE, LINE = 16, 18
SHORT = 5
"""A value with more characters than this is rounded, unless a typed leaf has as many."""


class Label(NamedTuple):
    x: float
    y: float
    """The baseline."""
    text: Message | str
    role: str
    anchor: str = "middle"


class Spot(NamedTuple):
    """A node, placed by its middle."""

    name: str
    x: float
    y: float
    face: Face
    role: str
    inside: str = ""
    """The text on its face."""
    leaf_value: str = ""
    """For a leaf that a visitor may change, its value as it is typed."""


class Link(NamedTuple):
    points: list[tuple[float, float]]
    role: str
    cut_at: tuple[float, float] | None = None


@dataclass
class Drawing:
    width: float
    height: float
    title: Message | str
    spots: list[Spot] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    concluded: bool = False
    text_size: float = TEXT_SIZE

    @property
    def links_by_weight(self) -> list[Link]:
        """The current path comes last, so that no other link is drawn over it."""
        order = ("pruned", "", "tree", "playout", "path gap", "path")
        return sorted(self.links, key=lambda link: order.index(link.role))

    def write(
        self, x: float, y: float, text: Message | str, role: str, anchor: str = "middle"
    ) -> None:
        if text:
            self.labels.append(Label(x, y, text, role, anchor))


class Marks:
    """Says how each node and link of one step is marked."""

    def __init__(self, step: Step[Any], concluded: bool) -> None:
        self.step, self.samples = step, isinstance(step, PlayoutStep)
        self.path: list[Node] = [step.root, *step.best_line()] if concluded else step.path
        self.current = step.node if step.path and not concluded else None
        self.played_out = step.played_out if isinstance(step, PlayoutStep) and self.current else []
        self._on_path, self._played = set(self.path), set(self.played_out)
        self._chose = set(
            step.selected[:-1] if isinstance(step, PlayoutStep) and self.current else ()
        )
        self._windows: dict[Node, Window] = {}
        if isinstance(step, DepthFirstStep) and step.search.prunes and self.current:
            self._windows = dict(zip(step.path, step.windows, strict=True))

    def role(self, node: Node) -> str:
        if node is self.current:
            return "current"
        if node in self._played:
            return "played"
        return {Status.UNSEEN: "unseen-node", Status.PRUNED: "pruned"}.get(node.status, "expanded")

    def link_role(self, node: Node) -> str:
        """Of the link from its parent."""
        if node in self._on_path:
            return "path"
        if node in self._played:
            return "playout"
        return {Status.UNSEEN: "", Status.PRUNED: "pruned"}.get(node.status, "tree")

    def is_cut(self, node: Node) -> bool:
        """Whether a cut passed over this very node, and not over one above it."""
        return node.status is Status.PRUNED and bool(
            node.parent and node.parent.status is Status.DONE
        )

    def window(self, node: Node, longest: int = SHORT) -> list[str]:
        """α and β, for an inner node on the current path."""
        if node.is_leaf or not (window := self._windows.get(node)):
            return []
        return [f"α = {show(window.alpha, longest)}", f"β = {show(window.beta, longest)}"]

    def ucb(self, node: Node) -> str:
        """For a node that selection has just chosen or passed over."""
        terms = (
            node.ucb_terms if isinstance(node, SampledNode) and node.parent in self._chose else None
        )
        return show(sum(terms)) if terms else ""


def longest_for(game: Game[Any]) -> int:
    return max(SHORT, len(game.longest_value)) if isinstance(game, GameTree) else SHORT


def value_text(node: Node) -> str:
    return node.known.show(longest_for(node.step.game)) if node.known else ""


def chance_text(node: Node) -> str:
    return "" if (chance := node.chance) is None else show_chance(chance, SHORT)


def visits_text(node: Node) -> str:
    visits = node.visits if isinstance(node, SampledNode) else 0
    return f"{visits // 1000}k" if visits >= 10_000 else str(visits or "")
