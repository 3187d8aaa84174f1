"""The offer of a job to a caller whose request is too much work for a direct route."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_contract.problems import Problem
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_contract.schemas.rules import PuzzleSchema, echo_of
from hanoi_contract.schemas.solutions import EnumerationSchema, about_enumeration
from hanoi_core import Enumeration, NeedsSearch, Puzzle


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
        echo = _echo(subject)
        detail = f"{error}; post this problem's `job` to /v1/jobs"
        raise Problem(
            "needs-job", f"{detail}, and then {then}" if then else detail, job=job, puzzle=echo
        ) from None


def _echo(subject: Puzzle | Enumeration) -> JsonObject:
    """Return the `puzzle` that the route's own answer would have had."""
    if isinstance(subject, Enumeration):
        return EnumerationSchema.to_answer(about_enumeration(subject)["puzzle"])
    return PuzzleSchema.to_answer(echo_of(subject))
