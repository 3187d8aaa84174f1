"""Variants: names for rules, each with its limits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from hanoi_core.limits import MAX_DISKS, MAX_PEGS, MIN_PEGS
from hanoi_core.puzzles.rules import Direction, Rules, every_direction


@dataclass(frozen=True)
class Variant:
    """A name for some rules, on each number of pegs that it takes."""

    name: str
    description: str
    allows: Callable[[int, int, int], bool] | None = field(default=None, compare=False)
    """The test of a direction, given a source, a target and the number of pegs.

    None allows every direction, and lets the caller give others.
    """
    colors: int = 1
    """The number of disks of each size."""
    max_disks: int = MAX_DISKS
    max_pegs: int = MAX_PEGS

    @property
    def min_pegs(self) -> int:
        """The fewest pegs that the variant takes. Each colour ends on a peg of its own."""
        return max(MIN_PEGS, self.colors)

    def rules_on(self, pegs: int, allowed: frozenset[Direction] | None = None) -> Rules:
        """Return the rules on `pegs` pegs, with the variant's directions unless given others."""
        return _own_rules(self.name, pegs) if allowed is None else Rules(pegs, allowed, self.colors)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the variant by its name, since `allows` may be a lambda."""
        return _variant_named, (self.name,)


def _variant_named(name: str) -> Variant:
    return VARIANTS[name]


@cache
def _own_rules(name: str, pegs: int) -> Rules:
    variant, allowed = VARIANTS[name], every_direction(pegs)
    if variant.allows:
        allowed = frozenset(ends for ends in allowed if variant.allows(*ends, pegs))
    return Rules(pegs, allowed, variant.colors)


_ROWS = [
    Variant("classic", "Move one top disk at a time to any other peg, never onto a smaller disk."),
    Variant(
        "bicolor",
        "Two disks of each size, which may lie on each other. "
        "Split the striped tower into two towers of one colour each.",
        colors=2,
        max_disks=300,
        max_pegs=3,
    ),
    Variant(
        "tricolor",
        "Three disks of each size, which may lie on each other. "
        "Split the striped tower into three towers of one colour each.",
        colors=3,
        max_disks=300,
        max_pegs=3,
    ),
    Variant(
        "cyclic",
        "As classic, but a disk moves only to the next peg, and from the last to the first.",
        allows=lambda source, target, pegs: target == (source + 1) % pegs,
    ),
    Variant(
        "linear",
        "As classic, but a disk moves only between neighbouring pegs.",
        allows=lambda source, target, pegs: abs(source - target) == 1,
    ),
    Variant(
        "star",
        "As classic, but every move is to or from the second peg.",
        allows=lambda source, target, pegs: 1 in (source, target),
    ),
]
VARIANTS = {variant.name: variant for variant in _ROWS}
