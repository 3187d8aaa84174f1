"""A puzzle, and how one is made from a request's fields."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from hanoi_core.errors import InvalidField
from hanoi_core.labels import DEFAULT_LABELS, checked_labels, find_name
from hanoi_core.position import Position, Step, checked_position, own_goal, tower
from hanoi_core.variants import METHODS, MIN_PEGS, VARIANTS, Variant

GivenPosition = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Move:
    """A move between named pegs. `size` and `color` are set in the colour variants."""

    disk: int
    source: str
    target: str
    size: int | None = None
    color: int | None = None

    def as_dict(self) -> dict[str, Any]:
        plain = {"disk": self.disk, "from": self.source, "to": self.target}
        return plain if self.size is None else {**plain, "size": self.size, "color": self.color}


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

    @property
    def pegs(self) -> int:
        return len(self.labels)

    def starting_at(self, position: Position) -> "Puzzle":
        """The shortest way to the same goal from another legal position."""
        return replace(self, start=position, method="shortest", source=None, target=None)

    def named(self, step: Step) -> Move:
        disk, source, target = step.disk, self.labels[step.source], self.labels[step.target]
        if self.variant.colors == 1:
            return Move(disk, source, target)
        return Move(disk, source, target, self.variant.size(disk), self.variant.color(disk))

    def as_dict(self) -> dict[str, Any]:
        """The fields with their defaults filled in: `make_puzzle` takes them back."""
        ends = {"source": self.source, "target": self.target}
        return {
            "variant": self.variant.name,
            "disks": self.disks,
            "pegs": self.pegs,
            "labels": list(self.labels),
            **{name: self.labels[peg] for name, peg in ends.items() if peg is not None},
            "start": list(map(list, self.start)),
            "goal": list(map(list, self.goal)),
            "method": self.method,
        }


def make_puzzle(
    disks: int | None = None,
    *,
    variant: str = "classic",
    pegs: int | None = None,
    labels: Sequence[str] | None = None,
    source: str | None = None,
    target: str | None = None,
    start: GivenPosition | None = None,
    goal: GivenPosition | None = None,
    method: str = "shortest",
) -> Puzzle:
    """Check the fields and fill in their defaults, or raise `InvalidField`.

    >>> make_puzzle(4, variant="bicolor").goal
    ((), (3, 1), (4, 2))
    """
    names = tuple(VARIANTS)
    rules = VARIANTS[names[find_name("variant", variant, names)]]
    peg_names = _peg_names(rules, pegs, labels, start, goal)
    count = _disk_count(rules, disks, start, goal)
    ends = _Ends(rules, count, peg_names)
    first, source_peg = ends.start(source, start)
    last, target_peg = ends.goal(target, goal, source_peg, start is None or source is not None)
    how = METHODS[find_name("method", method, METHODS)]
    if how != "shortest":
        _check_method(rules, how, len(peg_names), None not in (source_peg, target_peg))
    return Puzzle(
        rules, count, peg_names, first, last, how, source_peg, target_peg, labels is not None
    )


def _peg_names(
    variant: Variant,
    pegs: int | None,
    labels: Sequence[str] | None,
    start: GivenPosition | None,
    goal: GivenPosition | None,
) -> tuple[str, ...]:
    field = "pegs"
    if pegs is None:
        lists = {"labels": labels, "start": start, "goal": goal}
        field, pegs = next(
            ((name, len(given)) for name, given in lists.items() if given is not None),
            (field, MIN_PEGS),
        )
    if not MIN_PEGS <= pegs <= variant.max_pegs:
        allowed = MIN_PEGS if variant.max_pegs == MIN_PEGS else f"{MIN_PEGS} to {variant.max_pegs}"
        raise InvalidField(field, f"{variant.name} has {allowed} pegs, not {pegs}")
    if labels is None:
        return DEFAULT_LABELS[:pegs]
    if len(labels) != pegs:
        raise InvalidField("labels", f"{len(labels)} labels cannot name {pegs} pegs")
    return checked_labels(labels)


def _disk_count(
    variant: Variant, disks: int | None, start: GivenPosition | None, goal: GivenPosition | None
) -> int:
    field = "disks"
    if disks is None:
        field, given = ("goal", goal) if start is None else ("start", start)
        if given is None:
            raise InvalidField("disks", "is required, unless start is given")
        disks = sum(map(len, given))
    if not 0 <= disks <= variant.max_disks:
        raise InvalidField(field, f"{variant.name} takes 0 to {variant.max_disks} disks")
    if disks % variant.colors:
        needed = "an even number" if variant.colors == 2 else f"a multiple of {variant.colors}"
        raise InvalidField(
            field, f"{variant.name} needs {needed} of disks, all colours together, not {disks}"
        )
    return disks


def _check_method(variant: Variant, method: str, pegs: int, own_ends: bool) -> None:
    if method not in variant.methods:
        raise InvalidField("method", f"{variant.name} has only {' and '.join(variant.methods)}")
    if pegs != MIN_PEGS:
        raise InvalidField("method", f"{method} is for {MIN_PEGS} pegs; use shortest")
    if not own_ends:
        raise InvalidField(
            "method", f"{method} needs the variant's own start and goal; use shortest"
        )


@dataclass(frozen=True)
class _Ends:
    """Reconciles `source` with `start`, and `target` with `goal`."""

    variant: Variant
    disks: int
    labels: tuple[str, ...]

    def start(self, source: str | None, given: GivenPosition | None) -> tuple[Position, int | None]:
        pegs = len(self.labels)
        peg = 0 if source is None else find_name("source", source, self.labels)
        if given is None:
            return tower(self.disks, pegs, peg), peg
        position = checked_position("start", given, self.variant, self.disks, self.labels)
        if source is None:
            peg = max(range(pegs), key=lambda candidate: len(position[candidate]))
        if position == tower(self.disks, pegs, peg):
            return position, peg
        if source is not None:
            raise InvalidField("start", "is not the tower on source; give only one of the two")
        return position, None

    def goal(
        self, target: str | None, given: GivenPosition | None, source: int | None, anchored: bool
    ) -> tuple[Position, int | None]:
        last = len(self.labels) - 1
        peg = last if target is None else find_name("target", target, self.labels)
        # A player who happens to pass through a tower must not find that the goal has moved.
        anchor = source if anchored else 0
        if given is None:
            position = self._own_goal(anchor, peg)
            if position is None:
                raise InvalidField("target", f"must differ from source in {self.variant.name}")
        else:
            position = checked_position("goal", given, self.variant, self.disks, self.labels)
            if target is not None and position != self._own_goal(anchor, peg):
                raise InvalidField("goal", "does not agree with target; give only one of the two")
        candidates = (peg, *range(last + 1))
        return position, next(
            (p for p in candidates if position == self._own_goal(source, p)), None
        )

    def _own_goal(self, source: int | None, target: int) -> Position | None:
        if self.variant.colors > 1 and (source or 0) == target:
            return None
        return own_goal(self.variant, self.disks, len(self.labels), source or 0, target)
