"""The solutions that `method` can ask for besides the shortest."""

from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.colours.recursion import recursive
from hanoi_core.solvers.plan import Plan
from hanoi_core.solvers.three_pegs.towers import towers_under


def plan_by_method(puzzle: Puzzle) -> Plan:
    """Return the plan of a puzzle that passed `check_method` and whose method is not `shortest`."""
    assert puzzle.source is not None and puzzle.target is not None
    if puzzle.rules.colors > 1:
        return recursive(puzzle.rules.colors, puzzle.disks, puzzle.source, puzzle.target)
    # With no disk ever taking the direct way, a tower passes through all 3^n positions.
    towers = towers_under(puzzle.rules, puzzle.method == "longest")
    return towers.level(puzzle.disks).towers[puzzle.source][puzzle.target]
