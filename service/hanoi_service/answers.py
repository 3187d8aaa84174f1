"""What the API and the command line both say about a puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from hanoi_core import MoveList, NeedsSearch, Puzzle
from hanoi_core.figures import years
from hanoi_jobs.problems import Problem


def about_moves(moves: MoveList) -> dict[str, Any]:
    """What a page of moves has besides its items."""
    return {
        "puzzle": moves.puzzle.as_dict(),
        "optimality": moves.optimality,
        "years": years(moves.length),
    }


@contextmanager
def offering_a_job(puzzle: Puzzle) -> Iterator[None]:
    try:
        yield
    except NeedsSearch as error:
        detail = f"{error}; post this problem's `job` to /v1/jobs"
        raise Problem("needs-job", detail, job={"kind": "moves", **puzzle.as_dict()}) from None
