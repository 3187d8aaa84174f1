"""The limits on fields that both the core and the API's schemas state."""

MIN_PEGS = 3
MAX_PEGS = 16
MAX_DISKS = 1000
MAX_LABEL_LENGTH = 32
MAX_DIRECTIONS = 1000
MAX_DIRECTIONS_LENGTH = 20_000
"""The most characters in `allowed`, when it is given as text."""
MAX_PUZZLES = 1000
MAX_TRACED_MOVES = 10_000
MAX_VIOLATIONS = 1000
MOST_EXACT_IN_JSON = 2**53 - 1
"""The greatest whole number that every reader of JSON takes exactly."""
MAX_GIVEN_MOVES = 100_000
