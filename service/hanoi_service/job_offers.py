"""Sending a caller to a job, where a request cannot do the work."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_core import NeedsSearch, Puzzle
from hanoi_jobs.problems import Problem


@contextmanager
def offering_a_job(puzzle: Puzzle) -> Iterator[None]:
    try:
        yield
    except NeedsSearch as error:
        detail = f"{error}; post this problem's `job` to /v1/jobs"
        raise Problem("needs-job", detail, job={"kind": "moves", **puzzle.as_dict()}) from None
