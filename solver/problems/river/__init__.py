from solver.problems.river.problem import Banks, Farmer, Missionaries, Party, River

__all__ = ["Banks", "Farmer", "Missionaries", "Party", "River"]
