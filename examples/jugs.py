from collections.abc import Iterator

from solver import SimpleProblem

Litres = tuple[int, int]


class Jugs(SimpleProblem[Litres]):
    """Measure 4 litres with a jug for 3 and a jug for 5."""

    start = (0, 0)
    equal_costs = True

    def successors(self, state: Litres) -> Iterator[tuple[str, Litres, int]]:
        small, large = state
        up, down = min(small, 5 - large), min(large, 3 - small)
        yield "fill the small jug", (3, large), 1
        yield "fill the large jug", (small, 5), 1
        yield "empty the small jug", (0, large), 1
        yield "empty the large jug", (small, 0), 1
        yield "pour small into large", (small - up, large + up), 1
        yield "pour large into small", (small + down, large - down), 1

    def is_goal(self, state: Litres) -> bool:
        return 4 in state

    def draw(self, state: Litres) -> str:
        return f"3 L [{'#' * state[0]:<3}]\n5 L [{'#' * state[1]:<5}]"
