from collections.abc import Iterator
from itertools import permutations

from solver import SimpleProblem


class Hanoi(SimpleProblem[str]):
    """Move the tower to peg C. A state gives each disc's peg, smallest disc first."""

    start = "AAAA"
    equal_costs = True

    def successors(self, state: str) -> Iterator[tuple[str, str, int]]:
        for source, target in permutations("ABC", 2):
            if source in state and target not in state[: state.index(source)]:
                yield f"{source} to {target}", state.replace(source, target, 1), 1

    def is_goal(self, state: str) -> bool:
        return set(state) == {"C"}

    def heuristic(self, state: str) -> int:
        return sum(peg != "C" for peg in state)

    def draw(self, state: str) -> str:
        shapes = ['<path d="M0 98h150M25 45v53m50-53v53m50-53v53" stroke="gray" stroke-width="3"/>']
        for disc, peg in enumerate(state):
            width, below = 16 + 10 * disc, state[disc + 1 :].count(peg)
            x, y = 25 + 50 * "ABC".index(peg) - width / 2, 86 - 11 * below
            shapes.append(f'<rect x="{x}" y="{y}" width="{width}" height="10" rx="4" fill="teal"/>')
        picture = "".join(shapes)
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 30 150 75">{picture}</svg>'
