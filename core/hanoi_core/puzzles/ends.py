"""A puzzle's start and goal: their defaults, and what makes a given one legal.

A variant's *own* start is the whole tower on one peg, the source. Its *own* goal is the tower on
the target, or in a colour variant one tower of each colour: see `own_goal`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from hanoi_core.errors import InvalidField
from hanoi_core.puzzles.labels import find_name
from hanoi_core.puzzles.position import Position, tower
from hanoi_core.puzzles.rules import Rules

Stacks = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Ends:
    """The reader of a puzzle's ends. It reconciles `source` with `start`, `target` with `goal`."""

    rules: Rules
    disks: int
    labels: tuple[str, ...]

    def start(self, source: str | None, given: Stacks | None) -> tuple[Position, int | None]:
        """Return the start, and its peg if it is one tower. `given` is the `start` field."""
        pegs = len(self.labels)
        peg = 0 if source is None else find_name("source", source, self.labels)
        if given is None:
            return tower(self.disks, pegs, peg), peg
        position = _checked_position("start", given, self.rules, self.disks, self.labels)
        if source is None:
            peg = max(range(pegs), key=lambda candidate: len(position[candidate]))
        if position == tower(self.disks, pegs, peg):
            return position, peg
        if source is not None:
            raise InvalidField("start", "is not the tower on source; give only one of the two")
        return position, None

    def goal(
        self, target: str | None, given: Stacks | None, source: int | None, anchored: bool
    ) -> tuple[Position, int | None]:
        """Return the goal, and its target peg if it is the variant's own. `given` is `goal`.

        `source` is the peg that `start` returned. `anchored` says that the caller chose it, or left
        the start to its default; otherwise the default goal is that of a tower on peg 0.
        """
        last = len(self.labels) - 1
        peg = last if target is None else find_name("target", target, self.labels)
        # A player who happens to pass through a tower must not find that the goal has moved.
        anchor = source if anchored else 0
        if given is None:
            position = self._own_goal(anchor, peg)
            if position is None:
                raise InvalidField("target", "must differ from source in a colour variant")
        else:
            position = _checked_position("goal", given, self.rules, self.disks, self.labels)
            if target is not None and position != self._own_goal(anchor, peg):
                raise InvalidField("goal", "does not agree with target; give only one of the two")
        if given is None and anchor == source:
            return position, peg
        candidates = (peg, *range(last + 1))
        matching_targets = (p for p in candidates if position == self._own_goal(source, p))
        return position, next(matching_targets, None)

    def _own_goal(self, source: int | None, target: int) -> Position | None:
        """Return the variant's own goal, or None if a colour variant's source is its target.

        A source of None counts as peg 0.
        """
        if self.rules.colors > 1 and (source or 0) == target:
            return None
        return own_goal(self.rules, self.disks, source or 0, target)


def own_goal(rules: Rules, disks: int, source: int, target: int) -> Position:
    """Return the variant's own goal, which is one tower of each colour.

    The last colour ends on `target`, those before it on the spare pegs and then on `source`.
    """
    if rules.colors == 1:
        return tower(disks, rules.pegs, target)
    spares = (peg for peg in range(rules.pegs) if peg not in (source, target))
    homes = (target, *spares, source)[: rules.colors]
    stacks: list[tuple[int, ...]] = [()] * rules.pegs
    for below_last, peg in enumerate(homes):
        stacks[peg] = tuple(range(disks - below_last, 0, -rules.colors))
    return tuple(stacks)


def _checked_position(
    field: str, given: Stacks, rules: Rules, disks: int, labels: Sequence[str]
) -> Position:
    """Return `given` as a position, or raise `InvalidField` for `field` if it is not legal."""
    if len(given) != len(labels):
        raise InvalidField(
            field, f"lists {len(given)} pegs, but the puzzle has {len(labels)}; an empty peg is []"
        )
    position = tuple(map(tuple, given))
    if sorted(chain(*position)) != list(range(1, disks + 1)):
        raise InvalidField(field, _describe_wrong_disks(position, disks, labels))
    if fault := _order_fault(position, rules, labels):
        if not _order_fault(tuple(stack[::-1] for stack in position), rules, labels):
            fault += "; this looks written top first, so list each peg bottom first"
        raise InvalidField(field, fault)
    return position


def _describe_wrong_disks(position: Position, disks: int, labels: Sequence[str]) -> str:
    """Say which disk is unknown, repeated or missing.

    The caller must have found that the position does not hold each of 1 to `disks` just once.
    """
    label_by_disk: dict[int, str] = {}
    for label, stack in zip(labels, position, strict=True):
        for disk in stack:
            if not 1 <= disk <= disks:
                missing = _first_missing(position, disks)
                return f"disk {disk} on peg {label} is unknown: the disks are 1 to {disks}" + (
                    f", and disk {missing} is missing" if missing else ""
                )
            if disk in label_by_disk:
                return f"disk {disk} is repeated: on peg {label_by_disk[disk]} and on peg {label}"
            label_by_disk[disk] = label
    return f"disk {_first_missing(position, disks)} is missing: it is on no peg"


def _first_missing(position: Position, disks: int) -> int | None:
    return min(set(range(1, disks + 1)).difference(*position), default=None)


def _order_fault(position: Position, rules: Rules, labels: Sequence[str]) -> str | None:
    """Describe the first disk that lies on a smaller one, or return None if none does."""
    for label, stack in zip(labels, position, strict=True):
        for lower, upper in pairwise(stack):
            if upper > lower and lower < rules.smallest_support(upper):
                return f"disk {upper} lies on the smaller disk {lower} on peg {label}"
    return None
