"""Read and check the `allowed` field: pairs of labels, or text such as `A>B,B>C,C>A`."""

import re
from collections.abc import Sequence

from hanoi_core.errors import InvalidField, quoted
from hanoi_core.limits import MAX_LABEL_LENGTH
from hanoi_core.puzzles.forms import GivenDirections, as_directions
from hanoi_core.puzzles.labels import fold
from hanoi_core.puzzles.rules import Direction, Rules

_LONGEST_PAIR = 8 * MAX_LABEL_LENGTH
# A lookahead, so that in `A->B` both `->` and `>` are tried: a label may end in a hyphen.
_ARROW = re.compile(r"(?=(->|>|→))")


def read_directions(given: GivenDirections, labels: Sequence[str]) -> frozenset[Direction]:
    """Return the directions that `given` names, with pegs counted from 0. A pair may come twice.

    >>> sorted(read_directions("A>B, b -> c", "ABC"))
    [(0, 1), (1, 2)]
    """
    checked = as_directions("allowed", given)
    names = _PegNames(labels)
    if isinstance(checked, str):
        directions = frozenset(map(names.read_text, filter(str.strip, checked.split(","))))
    else:
        directions = frozenset(map(names.read_pair, checked))
    for source, target in directions:
        if source == target:
            raise _refusal(f"a move cannot start and end on peg {labels[source]}")
    return directions


def check_reachable(rules: Rules, labels: Sequence[str], field: str) -> None:
    """Raise `InvalidField` for `field` unless every peg can be reached from every other."""
    for peg, label in enumerate(labels):
        if cut_off := rules.unreachable_from(peg):
            raise InvalidField(
                field,
                f"{', '.join(labels[other] for other in cut_off)} cannot be reached from {label}; "
                "every peg must be reachable from every other",
            )


def _refusal(detail: str) -> InvalidField:
    return InvalidField("allowed", detail)


class _PegNames:
    """A reader of directions that are written with one puzzle's labels."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self._pegs = {fold(label): peg for peg, label in enumerate(labels)}

    def read_pair(self, pair: Sequence[str]) -> Direction:
        """Return the direction of a pair of labels, such as `["A", "B"]`."""
        return self._peg(pair[0]), self._peg(pair[1])

    def read_text(self, text: str) -> Direction:
        """Return the direction of a text such as `A>B`.

        A label may hold an arrow itself, so every way to cut the text is tried.
        """
        arrows = _ARROW.finditer(text) if len(text) <= _LONGEST_PAIR else ()
        cuts = [(text[: arrow.start()], text[arrow.end(1) :]) for arrow in arrows]
        readings = {
            self.read_pair(cut) for cut in cuts if all(fold(end) in self._pegs for end in cut)
        }
        if len(readings) > 1:
            raise _refusal(f"{quoted(text)} can be read in two ways; give JSON pairs")
        if readings:
            return readings.pop()
        if len({target for _, target in cuts}) == 1:
            # There is one arrow, so a name is at fault, and this says which.
            return self.read_pair(cuts[0])
        raise _refusal(f"{quoted(text)} is not one move; write moves as A>B,B>C,C>A")

    def _peg(self, name: str) -> int:
        peg = self._pegs.get(fold(name)) if len(name) <= _LONGEST_PAIR else None
        if peg is None:
            raise _refusal(
                f"{quoted(name.strip())} is not one of {', '.join(self._labels)}; "
                "`pegs` and `labels` say which pegs there are"
            )
        return peg
