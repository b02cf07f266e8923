"""The Flask application. No other package of the explorer uses Flask."""
