from collections.abc import Iterator

from solver import SimpleGame

Position = tuple[tuple[int, ...], str]


class Nim(SimpleGame[Position]):
    """Take any number of sticks from one heap. Whoever takes the last stick wins."""

    start = ((1, 2, 4), "max")

    def player(self, state: Position) -> str:
        return state[1]

    def successors(self, state: Position) -> Iterator[tuple[str, Position]]:
        heaps, player = state
        other = "min" if player == "max" else "max"
        for heap, sticks in enumerate(heaps):
            for taken in range(1, sticks + 1):
                left = (*heaps[:heap], sticks - taken, *heaps[heap + 1 :])
                yield f"{taken} from {'ABC'[heap]}", (left, other)

    def value(self, state: Position) -> int:
        # No sticks are left, so the player who is to move has lost.
        return -1 if state[1] == "max" else 1

    def draw(self, state: Position) -> str:
        return "\n".join(f"{'ABC'[heap]} {'|' * sticks}" for heap, sticks in enumerate(state[0]))
