"""Practice on games: predicting, checking an answer, worksheets and marking."""
