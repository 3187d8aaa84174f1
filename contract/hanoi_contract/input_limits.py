"""The limits on a request that an operator can change."""

from typing import NamedTuple


class InputLimits(NamedTuple):
    """Each is the setting of the same name, which docs/operations.md describes."""

    max_digits: int
    max_label_length: int
    max_json_depth: int
    max_json_values: int
