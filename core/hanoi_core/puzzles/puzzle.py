"""A puzzle and its moves."""

from dataclasses import dataclass, field, replace
from typing import Any

from hanoi_core.puzzles.position import PegMove, Position
from hanoi_core.puzzles.rules import Direction, Rules
from hanoi_core.puzzles.variants import Variant


@dataclass(frozen=True)
class Move:
    """A move between named pegs. `size` and `color` are set in the colour variants."""

    disk: int
    source: str
    target: str
    size: int | None = None
    color: int | None = None
    color_name: str | None = field(default=None, repr=False)

    def as_dict(self) -> dict[str, Any]:
        """Return the move as the API gives it."""
        plain = {"disk": self.disk, "from": self.source, "to": self.target}
        colored = {"size": self.size, "color": self.color, "color_name": self.color_name}
        return plain | {name: value for name, value in colored.items() if value is not None}


@dataclass(frozen=True)
class Puzzle:
    """A checked puzzle. Make one with `make_puzzle`."""

    variant: Variant
    disks: int
    labels: tuple[str, ...]
    start: Position
    goal: Position
    method: str
    source: int | None
    """The peg of the first tower, if `start` is the variant's own."""
    target: int | None
    """The peg of the last tower, if `goal` is the variant's own."""
    labels_given: bool
    """Whether the caller chose the labels, and did not leave them to their default."""
    allowed: frozenset[Direction] | None = None
    """The directions that the caller gave in place of the variant's."""
    color_names: tuple[str, ...] = ()
    """A name for each colour, if the caller gave them."""
    rules: Rules = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.variant.rules_on(self.pegs, self.allowed))

    @property
    def pegs(self) -> int:
        return len(self.labels)

    @property
    def unsettled(self) -> int:
        """The number of disks, not counting the large ones that already lie as in the goal."""
        return self.rules.unsettled_disks(self.start, self.goal)

    def starting_at(self, position: Position) -> "Puzzle":
        """Return the puzzle of the shortest way to the same goal from another legal position.

        The position is not checked.
        """
        return replace(self, start=position, method="shortest", source=None, target=None)

    def named(self, peg_move: PegMove) -> Move:
        """Return the move with this puzzle's labels, and its size and colour if it has them."""
        disk, source, target = (
            peg_move.disk,
            self.labels[peg_move.source],
            self.labels[peg_move.target],
        )
        if self.rules.colors == 1:
            return Move(disk, source, target)
        return Move(
            disk,
            source,
            target,
            self.rules.size(disk),
            self.rules.color(disk),
            self.color_name(disk),
        )

    def color_name(self, disk: int) -> str | None:
        return self.color_names[self.rules.color(disk) - 1] if self.color_names else None

    def as_dict(self) -> dict[str, Any]:
        """Return the fields with their defaults filled in. `make_puzzle` takes them back."""
        ends = {"source": self.source, "target": self.target}
        directions = [[self.labels[a], self.labels[b]] for a, b in sorted(self.allowed or ())]
        return {
            "variant": self.variant.name,
            "disks": self.disks,
            "pegs": self.pegs,
            "labels": list(self.labels),
            **({"color_names": list(self.color_names)} if self.color_names else {}),
            **({"allowed": directions} if directions else {}),
            **{name: self.labels[peg] for name, peg in ends.items() if peg is not None},
            "start": list(map(list, self.start)),
            "goal": list(map(list, self.goal)),
            "method": self.method,
        }
