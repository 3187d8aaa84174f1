"""RFC 9457 problems. The API answers with them, and jobs store them."""

from collections.abc import Mapping
from typing import Any

from hanoi_core import AmbiguousAnswer, HanoiError, InvalidField, NoSuchPuzzle
from hanoi_core.serving import TooMuchSlack

PROBLEMS = {
    "unreadable-body": (400, "The body cannot be read"),
    "unreadable-request": (400, "The request is not valid HTTP"),
    "unauthorized": (401, "An API key is needed"),
    "not-found": (404, "There is nothing here"),
    "method-not-allowed": (405, "The route does not take this method"),
    "result-not-ready": (409, "The result is not ready"),
    "job-failed": (409, "The job failed"),
    "job-cancelled": (409, "The job was cancelled"),
    "cursor-expired": (410, "Events after the cursor have been lost"),
    "body-too-large": (413, "The body is too large"),
    "head-too-large": (414, "The URL or a header is too long"),
    "bad-range": (416, "The file has no such range"),
    "invalid-request": (422, "The request is not valid"),
    "ambiguous-answer": (422, "The answer can be read in more than one way"),
    "needs-job": (422, "The answer needs more work than a request may do"),
    "too-large": (422, "The request is over a limit"),
    "no-such-puzzle": (422, "There is no such puzzle"),
    "rate-limited": (429, "Too many requests"),
    "too-many-jobs": (429, "Too many live jobs"),
    "internal-error": (500, "The service has a fault"),
    "worker-lost": (500, "The work kept killing its process"),
    "busy": (503, "The service is busy"),
    "store-full": (503, "The result store is full"),
    "store-unavailable": (503, "The job store cannot be reached"),
    "disk-full": (503, "There is no room on the disk"),
    "needs-http-1.1": (505, "The answer cannot be sent safely over HTTP/1.0"),
    "not-ready": (503, "The service is not ready"),
}


class Problem(Exception):
    """A refusal or a fault, by its name in `PROBLEMS`. `more` adds members to its body."""

    def __init__(self, name: str, detail: str, retry_after: int | None = None, **more: Any) -> None:
        super().__init__(detail)
        self.status, title = PROBLEMS[name]
        self.retry_after = retry_after
        self.body = {
            "type": f"/problems/{name}",
            "title": title,
            "status": self.status,
            "detail": detail,
            **more,
        }


def under_prefix(body: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    """Return a problem's body with a proxy's prefix before its `type`, which is a link."""
    return {**body, "type": prefix + body["type"]}


def invalid(errors: Mapping[str, str], name: str = "invalid-request") -> Problem:
    """Return a problem that lists what is wrong with each field, from details by field name."""
    return Problem(
        name,
        "; ".join(f"{field}: {detail}" for field, detail in errors.items()),
        errors=[{"field": field, "detail": detail} for field, detail in errors.items()],
    )


def problem_for(error: HanoiError) -> Problem:
    """Return the problem for an error of the core. Any without its own becomes `too-large`."""
    if isinstance(error, InvalidField):
        name = "ambiguous-answer" if isinstance(error, AmbiguousAnswer) else "invalid-request"
        return invalid({error.field: error.detail}, name)
    if isinstance(error, TooMuchSlack):
        return Problem("too-large", str(error), slack=error.slack)
    # `needs-job` is only for a route that has a job to offer.
    return Problem("no-such-puzzle" if isinstance(error, NoSuchPuzzle) else "too-large", str(error))
