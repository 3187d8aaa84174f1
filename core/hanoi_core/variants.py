"""The table of puzzles: what may move where, and how large each may be."""

from collections.abc import Callable
from dataclasses import dataclass

MIN_PEGS = 3
MAX_PEGS = 16
MAX_DISKS = 1000
METHODS = ("shortest", "recursive", "longest")


def _any_direction(_source: int, _target: int) -> bool:
    return True


def _one_step_on(source: int, target: int) -> bool:
    return target == (source + 1) % 3


def _neighbours(source: int, target: int) -> bool:
    return abs(source - target) == 1


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    rules: str
    methods: tuple[str, ...] = ("shortest",)
    allows: Callable[[int, int], bool] = _any_direction
    colors: int = 1
    """How many disks there are of each size."""
    max_disks: int = MAX_DISKS
    max_pegs: int = MIN_PEGS

    def size(self, disk: int) -> int:
        return (disk - 1) // self.colors + 1

    def color(self, disk: int) -> int:
        return (disk - 1) % self.colors + 1


CLASSIC = Variant(
    "classic",
    "Move one top disk at a time to any other peg, never onto a smaller disk.",
    METHODS,
    max_pegs=MAX_PEGS,
)
VARIANTS = {
    variant.name: variant
    for variant in (
        CLASSIC,
        Variant(
            "bicolor",
            "Two disks of each size, which may lie on each other. "
            "Split the striped tower into two towers of one colour each.",
            ("shortest", "recursive"),
            colors=2,
            max_disks=300,
        ),
        Variant(
            "tricolor",
            "Three disks of each size, which may lie on each other. "
            "Split the striped tower into three towers of one colour each.",
            ("shortest", "recursive"),
            colors=3,
            max_disks=300,
        ),
        Variant(
            "cyclic",
            "As classic, but a disk moves only to the next peg, and from the last to the first.",
            allows=_one_step_on,
        ),
        Variant(
            "linear",
            "As classic, but a disk moves only between neighbouring pegs.",
            allows=_neighbours,
        ),
    )
}
