"""What to do about a state that the search has met before."""

from typing import Any

from solver.recording.events import Event
from solver.recording.recorder import NO_PARENT, Node, Recorder

REPEAT, REPEAT_BUT_CHEAPER, ON_PATH = Event.REPEAT, Event.REPEAT_BUT_CHEAPER, Event.ON_PATH


class Repeats:
    """Remembers nothing, so every successor joins: tree search."""

    def on_generate(self, state: Any, g: int) -> Event | None:
        """Why this successor may not join the frontier, if it may not."""
        return None

    def remember(self, state: Any, g: int) -> None:
        """Note a state that has joined."""

    def on_take(self, node: Node, state: Any, g: int) -> Event | None:
        """Why this node is to be discarded, if it is."""
        return None


class FirstPath(Repeats):
    """Each state joins once, by the first path that reaches it."""

    def __init__(self) -> None:
        self.reached: dict[Any, int] = {}

    def on_generate(self, state: Any, g: int) -> Event | None:
        known = self.reached.get(state)
        if known is None:
            return None
        return REPEAT if known <= g else REPEAT_BUT_CHEAPER

    def remember(self, state: Any, g: int) -> None:
        self.reached[state] = g


class CheapestPath(FirstPath):
    """A cheaper path joins too, even to an expanded state. The dearer copy goes stale."""

    def on_generate(self, state: Any, g: int) -> Event | None:
        known = self.reached.get(state)
        return None if known is None or g < known else REPEAT

    def on_take(self, node: Node, state: Any, g: int) -> Event | None:
        return Event.STALE if g > self.reached[state] else None


class CheapestUntilExpanded(CheapestPath):
    """A cheaper path joins only while its state is unexpanded: nothing is re-opened."""

    def __init__(self) -> None:
        super().__init__()
        self.expanded: set[Any] = set()

    def on_generate(self, state: Any, g: int) -> Event | None:
        if state in self.expanded and g < self.reached[state]:
            return REPEAT_BUT_CHEAPER
        return super().on_generate(state, g)

    def on_take(self, node: Node, state: Any, g: int) -> Event | None:
        self.expanded.add(state)
        return super().on_take(node, state, g)


class Closed(Repeats):
    """Copies of a state join until one of them is expanded."""

    def __init__(self) -> None:
        self.closed: dict[Any, int] = {}

    def on_generate(self, state: Any, g: int) -> Event | None:
        if state not in self.closed:
            return None
        return REPEAT_BUT_CHEAPER if g < self.closed[state] else REPEAT

    def on_take(self, node: Node, state: Any, g: int) -> Event | None:
        if state in self.closed:
            return Event.STALE_BUT_CHEAPER if g < self.closed[state] else Event.STALE
        self.closed[state] = g
        return None


class OwnPath(Repeats):
    """A path never returns to one of its own states."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.path: dict[Any, Node] = {}
        """From the start to the node being expanded, in order."""

    def on_generate(self, state: Any, g: int) -> Event | None:
        return ON_PATH if state in self.path else None

    def on_take(self, node: Node, state: Any, g: int) -> Event | None:
        # Back up to the ancestor shared with the last path, then go down the new branch.
        recorder, branch = self.recorder, []
        while node != NO_PARENT and self.path.get(recorder.states[node]) != node:
            branch.append(node)
            node = recorder.parent[node]
        while len(self.path) > recorder.depth[branch[-1]]:
            self.path.popitem()
        for node in reversed(branch):
            self.path[recorder.states[node]] = node
        return None
