from solver import Puzzle


class WrongRows(Puzzle):
    """Is it admissible to count two moves for each tile in the wrong row? The audit will say."""

    def heuristic(self, board: bytes) -> int:
        return sum(
            2
            for cell, tile in enumerate(board)
            if tile and cell // self.width != self.goal.index(tile) // self.width
        )
