"""What the command line has for local search alone."""
