"""A run as the page shows it, a frame at a time."""
