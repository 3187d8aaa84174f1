"""What the schemas of every kind of job have in common.

A kind's *work* is its checked request as a typed value, such as a `Puzzle`.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

from hanoi_contract.schemas.answer_schema import AnswerSchema
from hanoi_contract.schemas.request_fields import Name, Text
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema

W = TypeVar("W")


@dataclass(frozen=True)
class JobRequest(Generic[W]):
    """A checked request for a job."""

    kind: str
    tag: str | None
    work: W


class JobRequestSchema(RequestSchema[JobRequest[W]]):
    """The fields that all jobs have. Each kind adds its own, and makes its `work` from them."""

    kind = Text("What the job does.", required=True)
    tag = Name("Keeps this job apart from otherwise equal ones.")

    def work(self, checked: JsonObject) -> W:
        """Return what this kind of job is asked to do, from the request's checked fields."""
        raise NotImplementedError

    def build(self, checked: JsonObject) -> JobRequest[W]:
        return JobRequest(checked["kind"], checked.get("tag"), self.work(checked))


@dataclass(frozen=True)
class KindSchemas(Generic[W]):
    """All that a caller sees of one kind of job."""

    name: str
    request: type[JobRequestSchema[W]]
    example: JsonObject
    item: type[AnswerSchema]
    """The schema of one item of the result."""
    summary: type[AnswerSchema] | None = None
