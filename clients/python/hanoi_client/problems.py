"""The errors that a client raises."""

from collections.abc import Mapping
from typing import Any


class Problem(Exception):
    """A refusal, or the error of a failed job. `body` is the whole problem+json object."""

    def __init__(self, body: Mapping[str, Any]) -> None:
        super().__init__(body)
        self.body = body
        self.status: int = body["status"]
        self.type: str = body["type"]
        self.detail: str = body["detail"]
        self.name = self.type.rpartition("/")[2]
        """The end of `type`, such as `needs-job`. A proxy's prefix does not change it."""

    def __str__(self) -> str:
        return f"{self.name}: {self.detail}"


class Unreachable(Problem):
    """No whole answer came within the time for retries. Its `status` is 0."""


def problem_body(name: str, status: int, detail: str) -> dict[str, Any]:
    return {"type": f"/problems/{name}", "status": status, "detail": detail}
