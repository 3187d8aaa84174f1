"""The offer of a job to a caller whose request is too much work for a direct route."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_core import Enumeration, NeedsSearch, Puzzle
from hanoi_jobs.problems import Problem


@contextmanager
def offering_a_job(
    kind: str, subject: Puzzle | Enumeration, then: str = "", **more_fields: str
) -> Iterator[None]:
    """Turn `NeedsSearch` into a `needs-job` problem that holds a job request, ready to post.

    If the job gives only a step towards what was asked for, `then` says what to do next.
    """
    try:
        yield
    except NeedsSearch as error:
        job = {"kind": kind, **subject.as_dict(), **more_fields}
        detail = f"{error}; post this problem's `job` to /v1/jobs"
        raise Problem(
            "needs-job", f"{detail}, and then {then}" if then else detail, job=job
        ) from None
