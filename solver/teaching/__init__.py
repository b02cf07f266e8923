"""For class use: checking an order, predicting, worksheets and marking."""
