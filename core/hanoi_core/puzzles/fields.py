"""Turn a request's fields into a checked puzzle."""

from collections.abc import Sequence

from hanoi_core.errors import InvalidField
from hanoi_core.puzzles import forms
from hanoi_core.puzzles.directions import check_reachable, read_directions
from hanoi_core.puzzles.ends import Ends, Stacks
from hanoi_core.puzzles.forms import (
    GivenDirections,
    GivenLabels,
    GivenName,
    GivenPosition,
    GivenWhole,
)
from hanoi_core.puzzles.labels import DEFAULT_LABELS, checked_labels, find_name
from hanoi_core.puzzles.methods import METHODS, check_method
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Direction
from hanoi_core.puzzles.variants import VARIANTS, Variant

_VARIANT_NAMES = tuple(VARIANTS)


def make_puzzle(
    disks: GivenWhole | None = None,
    *,
    variant: str = "classic",
    pegs: GivenWhole | None = None,
    labels: GivenLabels | None = None,
    color_names: GivenLabels | None = None,
    allowed: GivenDirections | None = None,
    source: GivenName | None = None,
    target: GivenName | None = None,
    start: GivenPosition | None = None,
    goal: GivenPosition | None = None,
    method: str = "shortest",
    effective_rules: object = None,
) -> Puzzle:
    """Check the fields and fill in their defaults, or raise `InvalidField`.

    `effective_rules` is ignored. It is taken so that the API's echo of a puzzle can be passed in.

    >>> make_puzzle(4, variant="bicolor").goal
    ((), (3, 1), (4, 2))
    """
    disks, pegs = forms.as_whole_or_none("disks", disks), forms.as_whole_or_none("pegs", pegs)
    names = None if labels is None else forms.as_labels("labels", labels)
    source = None if source is None else forms.as_name("source", source)
    target = None if target is None else forms.as_name("target", target)
    first = None if start is None else forms.as_stacks("start", start)
    last = None if goal is None else forms.as_stacks("goal", goal)
    chosen = VARIANTS[_VARIANT_NAMES[find_name("variant", variant, _VARIANT_NAMES)]]
    peg_names = _peg_names(chosen, pegs, names, first, last)
    disk_count = _disk_count(chosen, disks, first, last)
    directions = None if allowed is None else _directions(chosen, allowed, peg_names)
    rules = chosen.rules_on(len(peg_names), directions)
    if not rules.unrestricted:
        check_reachable(rules, peg_names, "variant" if allowed is None else "allowed")
    ends = Ends(rules, disk_count, peg_names)
    start_position, source_peg = ends.start(source, first)
    goal_position, target_peg = ends.goal(
        target, last, source_peg, anchored=start is None or source is not None
    )
    puzzle = Puzzle(
        variant=chosen,
        disks=disk_count,
        labels=peg_names,
        start=start_position,
        goal=goal_position,
        method=METHODS[find_name("method", method, METHODS)],
        source=source_peg,
        target=target_peg,
        labels_given=labels is not None,
        allowed=directions,
        color_names=() if color_names is None else _color_names(chosen, color_names),
    )
    check_method(puzzle)
    return puzzle


def _color_names(variant: Variant, given: GivenLabels) -> tuple[str, ...]:
    names = forms.as_labels("color_names", given)
    if variant.colors == 1:
        colored = " and ".join(name for name, other in VARIANTS.items() if other.colors > 1)
        raise InvalidField("color_names", f"{variant.name} has no colours; {colored} have")
    if len(names) != variant.colors:
        detail = f"{variant.name} has {variant.colors} colours, not {len(names)}"
        raise InvalidField("color_names", detail)
    return checked_labels(names, "color_names", "colour")


def _directions(
    variant: Variant, allowed: GivenDirections, labels: Sequence[str]
) -> frozenset[Direction]:
    """Read the `allowed` field, which a variant with its own directions refuses."""
    if variant.allows:
        open_variants = ", ".join(name for name, other in VARIANTS.items() if not other.allows)
        raise InvalidField(
            "allowed", f"{variant.name} has its own directions; allowed goes with {open_variants}"
        )
    return read_directions(allowed, labels)


def _peg_names(
    variant: Variant,
    pegs: int | None,
    labels: Sequence[str] | None,
    start: Stacks | None,
    goal: Stacks | None,
) -> tuple[str, ...]:
    """Return the pegs' labels.

    Without `pegs`, their number is the length of the first list given, or the variant's least.
    """
    field = "pegs"
    if pegs is None:
        lists = {"labels": labels, "start": start, "goal": goal}
        field, pegs = next(
            ((name, len(given)) for name, given in lists.items() if given is not None),
            (field, variant.min_pegs),
        )
    fewest, most = variant.min_pegs, variant.max_pegs
    if not fewest <= pegs <= most:
        counts = most if fewest == most else f"{fewest} to {most}"
        raise InvalidField(field, f"{variant.name} has {counts} pegs, not {pegs}")
    if labels is None:
        return DEFAULT_LABELS[:pegs]
    if len(labels) != pegs:
        raise InvalidField("labels", f"{len(labels)} labels cannot name {pegs} pegs")
    return checked_labels(labels)


def _disk_count(
    variant: Variant, disks: int | None, start: Stacks | None, goal: Stacks | None
) -> int:
    """Return the checked number of disks. Without `disks`, count those of the start or goal."""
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
