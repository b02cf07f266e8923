"""What the searches of several families share as they run: limits and random choices."""
