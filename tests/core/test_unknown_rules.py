"""Rules with a constraint that no fast code knows get a slow answer or none, never a wrong one."""

from dataclasses import dataclass, replace

import pytest

from hanoi_core import Enumeration, Rules, distances, hint, make_puzzle, solve, verify
from hanoi_core.puzzles.variants import Variant
from hanoi_core.solvers.choice import SOLVERS
from hanoi_core.solvers.last_resort import LastResortSolver
from tests.support import oracle


@dataclass(frozen=True)
class WithAHeavyDisk(Rules):
    """One disk moves only to a neighbouring peg."""

    heavy: int = 0

    def fault(self, position, source, target):
        is_too_far = position[source][-1:] == (self.heavy,) and abs(source - target) > 1
        return "forbidden_direction" if is_too_far else super().fault(position, source, target)


def with_a_heavy_disk(heavy, disks, **fields):
    class Heavy(Variant):
        def rules_on(self, pegs, allowed=None):
            return WithAHeavyDisk(**vars(super().rules_on(pegs, allowed)), heavy=heavy)

    puzzle = make_puzzle(disks, **fields)
    return replace(puzzle, variant=Heavy(**vars(puzzle.variant)))


@pytest.mark.parametrize(
    "fields",
    [
        {"disks": 3},
        {"disks": 4, "variant": "bicolor"},
        {"disks": 4, "pegs": 4},
        {"disks": 12, "pegs": 4},
    ],
)
def test_only_the_last_resort_claims_them(fields):
    puzzle = with_a_heavy_disk(1, **fields)
    assert [type(each) for each in SOLVERS if each.handles(puzzle)] == [LastResortSolver]


@pytest.mark.parametrize("disks", [2, 3, 5])
def test_they_are_solved_in_the_fewest_moves(disks):
    """The largest disk takes two moves, and the smaller tower moves three times around them."""
    puzzle = with_a_heavy_disk(disks, disks)
    steps = [oracle.step_of(move.as_dict()) for move in solve(puzzle).moves()]
    assert len(steps) == hint(puzzle).distance == 2 + 3 * (2 ** (disks - 1) - 1)
    assert oracle.replay("classic", puzzle.start, steps)[-1] == puzzle.goal
    assert (disks, 0, 2) not in steps


@pytest.mark.parametrize(
    "work",
    [
        distances,
        lambda puzzle: verify(puzzle, "1AC"),
        lambda puzzle: Enumeration(puzzle, 0, 2).count(),
    ],
    ids=["distances", "verify", "count"],
)
def test_code_that_restates_the_rules_refuses_them(work):
    with pytest.raises(NotImplementedError, match="only pegs, directions and colours"):
        work(with_a_heavy_disk(2, 2))
