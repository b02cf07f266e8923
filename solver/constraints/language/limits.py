"""How large a typed problem may be."""

MAX_TEXT_LENGTH = 50_000
MAX_VARIABLES = 100
MAX_VALUES = 100
"""In one domain."""
MAX_NUMBER = 1_000_000
MAX_NAME_LENGTH = 24
MAX_CONSTRAINTS = 10_000
"""An alldiff counts as its pairs."""
MAX_SCOPE = 10
"""The variables of one constraint."""
MAX_SYMBOLS = 200
"""The names, numbers and signs of one constraint."""
MAX_SYMBOLS_ON_A_PAIR = 2_000
MAX_NESTING = 20
MAX_COMBINATIONS = 100_000
"""The combinations of values that arc consistency may have to try for one constraint."""
