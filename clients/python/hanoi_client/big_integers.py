"""Big integers, which are strings of digits on the wire and `int`s here.

They go through `Decimal`, since `int` and `str` refuse more than 4,300 digits.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from hanoi_client.models import BIG_INTEGERS, FREE_FORM


def with_integers(value: Any) -> Any:
    """Turn the big integers of a parsed answer into `int`s, in place, and return the answer."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            with_integers(item)
    elif isinstance(value, dict):
        for name, member in value.items():
            if name in BIG_INTEGERS and isinstance(member, str):
                value[name] = int(Decimal(member))
            elif name not in FREE_FORM:
                with_integers(member)
    return value


def as_sent(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Return a request's fields without those that are None, and with huge integers as digits."""
    return {
        name: f"{Decimal(value):f}" if type(value) is int and value >= 2**53 else value
        for name, value in fields.items()
        if value is not None
    }
