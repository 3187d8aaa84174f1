"""Jobs and their results. What differs from kind to kind comes from `KINDS`."""

from dataclasses import dataclass
from datetime import UTC, datetime

from marshmallow.fields import Nested

from hanoi_jobs.kinds import KINDS
from hanoi_jobs.problems import under_prefix
from hanoi_jobs.record import STATUSES, Job
from hanoi_jobs.schemas.answer_schema import (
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
from hanoi_jobs.schemas.problem_schema import ProblemSchema
from hanoi_jobs.schemas.puzzles import WindowFields
from hanoi_jobs.schemas.request_fields import Choice, Name
from hanoi_jobs.schemas.request_schema import JsonObject, RequestSchema, pick
from hanoi_jobs.store import JobFilter
from hanoi_service.schemas.lists import PageSchema, Paging

TIME = {"type": "string", "format": "date-time"}


class KindRequest(RequestSchema[str]):
    """The one field that says which schema reads the others."""

    kind = Choice("What the job does.", tuple(KINDS), required=True)

    def build(self, checked: JsonObject) -> str:
        return str(checked["kind"])


@dataclass(frozen=True)
class JobsQuery:
    """A request for a window of those of a caller's jobs that match a filter."""

    paging: Paging
    wanted: JobFilter


class JobsRequest(RequestSchema[JobsQuery], WindowFields):
    """A window of the caller's jobs."""

    status = Choice("Only jobs in this state.", STATUSES)
    kind = Choice("Only jobs of this kind.", tuple(KINDS))
    tag = Name("Only jobs with this tag.")
    format = Choice("`json` is one page; `ndjson` streams the whole window.", ("json", "ndjson"))

    def build(self, checked: JsonObject) -> JobsQuery:
        return JobsQuery(Paging.of(checked), JobFilter(**pick(checked, "status", "kind", "tag")))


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
    kind = one_of(KINDS)
    status = one_of(STATUSES, "JobStatus")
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


def about_job(job: Job, prefix: str) -> JsonObject:
    """Return the values that `JobSchema` dumps.

    `prefix` is the path under which a proxy serves the API, or is empty.
    """
    summary_schema = KINDS[job.kind].summary if job.status == "succeeded" else None
    return vars(job) | {
        "kind": job.kind,
        "progress": job,
        "eta_seconds": job.eta_seconds,
        "summary": summary_schema and summary_schema.to_answer({**job.counts, **job.facts}),
        "created_at": timestamp(job.created_ms),
        "started_at": job.started_ms and timestamp(job.started_ms),
        "finished_at": job.ended_ms and timestamp(job.ended_ms),
        "expires_at": timestamp(job.expires * 1000),
        "error": job.error and under_prefix(job.error, prefix),
        "result": f"{prefix}/v1/jobs/{job.id}/result",
    }


def timestamp(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class JobPageSchema(PageSchema):
    """A page of jobs."""

    total = Big()
    items = many(JobSchema)


class ResultPageSchema(PageSchema):
    """A page of a job's result."""

    items = Member(
        {
            "type": "array",
            "items": {"oneOf": [reference(kind.item.component()) for kind in KINDS.values()]},
        }
    )
