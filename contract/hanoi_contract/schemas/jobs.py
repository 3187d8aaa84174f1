"""Jobs and their results. What differs from kind to kind comes from `JOB_SCHEMAS`."""

from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_contract.job_status import STATUS_NAMES, JobStatus
from hanoi_contract.kinds import JOB_SCHEMAS
from hanoi_contract.schemas.answer_schema import (
    ANY_OBJECT,
    AnswerSchema,
    Big,
    Member,
    flag,
    many,
    one_of,
    reference,
    text,
)
from hanoi_contract.schemas.lists import PageSchema, Paging
from hanoi_contract.schemas.problem_schema import ProblemSchema
from hanoi_contract.schemas.puzzles import WindowFields
from hanoi_contract.schemas.request_fields import Choice, Name
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema, pick

TIME = {"type": "string", "format": "date-time"}


class KindRequest(RequestSchema[str]):
    """The one field that says which schema reads the others."""

    kind = Choice("What the job does.", tuple(JOB_SCHEMAS), required=True)

    def build(self, checked: JsonObject) -> str:
        return str(checked["kind"])


@dataclass(frozen=True)
class JobFilter:
    """A choice among a caller's jobs. A member that is None matches every job."""

    status: JobStatus | None = None
    kind: str | None = None
    tag: str | None = None


@dataclass(frozen=True)
class JobsQuery:
    """A request for a window of those of a caller's jobs that match a filter."""

    paging: Paging
    wanted: JobFilter


class JobsRequest(RequestSchema[JobsQuery], WindowFields):
    """A window of the caller's jobs."""

    status = Choice("Only jobs in this state.", STATUS_NAMES)
    kind = Choice("Only jobs of this kind.", tuple(JOB_SCHEMAS))
    tag = Name("Only jobs with this tag.")
    format = Choice("`json` is one page; `ndjson` streams the whole window.", ("json", "ndjson"))

    def build(self, checked: JsonObject) -> JobsQuery:
        status = JobStatus(checked["status"]) if "status" in checked else None
        return JobsQuery(Paging.of(checked), JobFilter(status, **pick(checked, "kind", "tag")))


class ProgressSchema(AnswerSchema):
    """In result items.

    Until it ends, a search for moves counts those known to be needed, an audit its lines, and a
    `distances` job its positions. The job's `total_is_exact` says whether `total` counts the items.
    """

    done = Big()
    ready = Big("Leading items that can be read.")
    total = Big()


class JobSchema(AnswerSchema):
    """A job as it stands."""

    id = text()
    kind = one_of(JOB_SCHEMAS)
    status = one_of(STATUS_NAMES, "JobStatus")
    request = Member(
        ANY_OBJECT | {"description": "The request, with its defaults and without uploaded text."},
        component="JobEcho",
    )
    progress = Nested(ProgressSchema)
    total_is_exact = flag(
        "If false, `progress.total` is an estimate; or, where there is none, the items so far."
    )
    eta_seconds = Member({"type": "number"}, allow_none=True)
    summary = Member(reference("Summary"), allow_none=True)
    error = Nested(ProblemSchema, allow_none=True)
    created_at = Member(TIME)
    started_at = Member(TIME, "When a worker first took it up.", allow_none=True)
    finished_at = Member(TIME, allow_none=True)
    expires_at = Member(TIME, "The result stays at least until then. Each read moves it on.")
    result = text()


class JobPageSchema(PageSchema):
    """A page of jobs."""

    total = Big()
    items = many(JobSchema)


class ResultPageSchema(PageSchema):
    """A page of a job's result."""

    items = Member(
        {
            "type": "array",
            "items": {"oneOf": [reference(kind.item.component()) for kind in JOB_SCHEMAS.values()]},
        }
    )
