"""The names of pegs and colours: what makes one valid, and when two are the same."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from hanoi_core.errors import InvalidField, quoted
from hanoi_core.limits import MAX_LABEL_LENGTH, MAX_PEGS
from hanoi_core.puzzles.forms import as_name

FORMULA_STARTS = ("=", "+", "-", "@")
DEFAULT_LABELS = tuple(chr(ord("A") + peg) for peg in range(MAX_PEGS))

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def fold(text: str) -> str:
    """Return the form in which names are compared: no case or spare space, one Unicode spelling."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(text.lower().split())


def has_control_character(text: str) -> bool:
    """Return whether the text would break a line, a header or an XML document."""
    return any(
        unicodedata.category(char) in _UNPRINTABLE or char in "\ufffe\uffff" for char in text
    )


def checked_labels(
    labels: Sequence[str], field: str = "labels", named: str = "peg"
) -> tuple[str, ...]:
    """Return the labels, or raise `InvalidField` if one is invalid or two are equal when folded."""
    seen: dict[str, str] = {}
    for label in labels:
        if fault := _fault(label):
            raise InvalidField(field, f"label {quoted(label)} {fault}")
        if (key := fold(label)) in seen:
            raise InvalidField(
                field,
                f"{quoted(seen[key])} and {quoted(label)} are equal (case and space aside); "
                f"give each {named} a different label",
            )
        seen[key] = label
    return tuple(labels)


def _fault(label: str) -> str | None:
    """Say what is wrong with a label, or return None if it is valid."""
    if len(label) > MAX_LABEL_LENGTH or not (key := fold(label)):
        return f"must have 1 to {MAX_LABEL_LENGTH} characters"
    if has_control_character(label):
        return "must not hold a control character"
    if "," in key:
        return "must not hold a comma"
    if key.startswith(FORMULA_STARTS):
        return "must not start with =, +, - or @, which spreadsheets run as a formula"
    return None


def find_name(field: str, given: str, names: Sequence[str]) -> int:
    """Return the index of `given` among labels or enum values, ignoring case and spare space.

    Raise `InvalidField` for `field` if it is not among them.
    """
    if given in names:
        return names.index(given)
    given, keys = as_name(field, given), [fold(name) for name in names]
    key = fold(given[: 8 * MAX_LABEL_LENGTH])
    if key in keys:
        return keys.index(key)
    raise InvalidField(
        field, f"{quoted(given)} is not one of {', '.join(names)}{suggestion(key, keys)}"
    )


def suggestion(given: str, names: Iterable[str]) -> str:
    """Return "; did you mean ...?" to end a message with, or "" if no name is near `given`."""
    nearest = get_close_matches(given[:MAX_LABEL_LENGTH].lower(), list(names), n=1, cutoff=0.5)
    return f"; did you mean {quoted(nearest[0])}?" if nearest else ""
