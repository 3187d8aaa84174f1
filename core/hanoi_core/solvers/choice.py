"""Which solver takes a puzzle."""

from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.colours.solver import ColourSolver
from hanoi_core.solvers.frame_stewart import FrameStewartSolver
from hanoi_core.solvers.gates.solver import GateSolver
from hanoi_core.solvers.interface import GeneralSolver, Solver
from hanoi_core.solvers.last_resort import LastResortSolver
from hanoi_core.solvers.search.solver import SearchSolver
from hanoi_core.solvers.three_pegs.solver import ThreePegSolver

# The last takes anything, so an unforeseen rule is slow but never wrong.
SOLVERS: tuple[Solver, ...] = (
    ThreePegSolver(),
    ColourSolver(),
    FrameStewartSolver(),
    GateSolver(),
    SearchSolver(),
    LastResortSolver(),
)
_GENERAL_SOLVERS = [solver for solver in SOLVERS if isinstance(solver, GeneralSolver)]


def solver_for(puzzle: Puzzle) -> Solver:
    """Return the first of `SOLVERS` that handles the puzzle."""
    for solver in SOLVERS:
        if solver.handles(puzzle):
            break
    return solver


def general_solver_for(rules: Rules) -> GeneralSolver:
    """Return the solver for whatever position may arise under these rules."""
    return next(solver for solver in _GENERAL_SOLVERS if solver.handles_rules(rules))
