"""The values that the fields of a request for grading, and of its answer, can have."""

from hanoi_core.reading import numbering

DISK_NUMBERS = numbering.DISK_NUMBERS
ON_ILLEGAL = ("stop", "skip")
ERROR_CODES = (
    "unreadable",
    "unknown_peg",
    "unknown_disk",
    "same_peg",
    "empty_peg",
    "not_on_top",
    "larger_on_smaller",
    "forbidden_direction",
)
DOUBT_CODES = (
    "which_moves",
    "line_left_out",
    "retracted",
    "unknown_words",
    "disk_numbers",
    "which_part",
    "repeated_moves",
    "unreadable",
    "not_read",
    "encoding",
)
FINDING_CODES = ("illegal", "unfinished", "cyclic", "repeated", "misnumbered")
