"""The frames of path search, with their panels and narration."""
