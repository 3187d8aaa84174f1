"""The solutions that `method` can ask for besides the shortest, and the rules that have them."""

from collections.abc import Callable, Mapping
from functools import partial

from hanoi_core.errors import InvalidField
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction
from hanoi_core.solvers.colours.recursion import recursive
from hanoi_core.solvers.three_pegs.towers import towers_under
from hanoi_core.solving.plan import Plan

METHODS = ("shortest", "recursive", "longest")

Program = Callable[[int, int, int], Plan]
"""A function that returns a method's plan, given the disks, the source and the target."""

_CLASSIC, _BICOLOR, _TRICOLOR = (Rules(3, every_direction(3), colors) for colors in (1, 2, 3))


def _classic_tower(disks: int, source: int, target: int, *, detours_only: bool) -> Plan:
    return towers_under(_CLASSIC, detours_only).level(disks).towers[source][target]


_PROGRAMS: Mapping[Rules, Mapping[str, Program]] = {
    _CLASSIC: {
        "recursive": partial(_classic_tower, detours_only=False),
        # With no disk ever taking the direct way, it passes through all 3^n positions.
        "longest": partial(_classic_tower, detours_only=True),
    },
    _BICOLOR: {"recursive": partial(recursive, 2)},
    _TRICOLOR: {"recursive": partial(recursive, 3)},
}


def methods_for(rules: Rules) -> list[str]:
    """Return the values that `method` may have under these rules."""
    return ["shortest", *_PROGRAMS.get(rules, ())]


def check_method(puzzle: Puzzle) -> None:
    """Raise `InvalidField` unless the puzzle's rules, start and goal suit its method."""
    if puzzle.method == "shortest":
        return
    if puzzle.method not in (methods := methods_for(puzzle.rules)):
        colours = "one colour, " if puzzle.method == "longest" else ""
        raise InvalidField(
            "method",
            f"this puzzle has only {' and '.join(methods)}; "
            f"{puzzle.method} is for {colours}3 pegs and every direction allowed",
        )
    if puzzle.source is None or puzzle.target is None:
        raise InvalidField(
            "method", f"{puzzle.method} needs the variant's own start and goal; use shortest"
        )


def plan_by_method(puzzle: Puzzle) -> Plan:
    """Return the plan of a puzzle that passed `check_method` and whose method is not `shortest`."""
    assert puzzle.source is not None and puzzle.target is not None
    return _PROGRAMS[puzzle.rules][puzzle.method](puzzle.disks, puzzle.source, puzzle.target)
