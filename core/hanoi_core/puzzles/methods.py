"""The solutions that `method` can ask for, and the rules that have them."""

from hanoi_core.errors import InvalidField
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction

METHODS = ("shortest", "recursive", "longest")

_CLASSIC, _BICOLOR, _TRICOLOR = (Rules(3, every_direction(3), colors) for colors in (1, 2, 3))
_METHODS_BY_RULES = {_CLASSIC: METHODS, _BICOLOR: METHODS[:2], _TRICOLOR: METHODS[:2]}


def methods_for(rules: Rules) -> list[str]:
    """Return the values that `method` may have under these rules."""
    return list(_METHODS_BY_RULES.get(rules, METHODS[:1]))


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
