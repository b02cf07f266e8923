from solver.problems.river.problem import Banks, Farmer, Missionaries, Party, River
