"""What every kind of job provides, and what several of them share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from hanoi_core.serving import Pageable, Style
from hanoi_jobs.kinds.records import Fetch, read_records
from hanoi_jobs.leases import Lease
from hanoi_jobs.record import Chunk, Grower, Job, Submission
from hanoi_jobs.schemas.answer_schema import AnswerSchema
from hanoi_jobs.schemas.puzzles import Window
from hanoi_jobs.schemas.request_fields import Name, Text
from hanoi_jobs.schemas.request_schema import JsonObject, RequestSchema

W = TypeVar("W")
"""The work that one kind of job is asked to do."""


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
        raise NotImplementedError

    def build(self, checked: JsonObject) -> JobRequest[W]:
        return JobRequest(checked["kind"], checked.get("tag"), self.work(checked))


@dataclass(frozen=True)
class JobKind(Generic[W]):
    """All that the API, the OpenAPI document and the workers know about one kind of job."""

    schema: type[JobRequestSchema[W]]
    example: JsonObject
    split: Callable[[W], Submission]
    """Cuts the work into chunks. It runs in the API."""
    compute: Callable[[Lease], Chunk | Grower]
    """It runs in a worker."""
    item: type[AnswerSchema]
    """What the result is a list of."""
    read: Callable[[Job, Style, Fetch], Pageable] | None = None
    """None for items that were stored by `pack_records`, with a column for each member."""
    summary: type[AnswerSchema] | None = None
    """Shapes the chunks' added counts, and the job's facts."""
    is_slow_to_split: Callable[[W], bool] = lambda _: False

    def result(self, job: Job, style: Style, fetch: Fetch) -> Pageable:
        if self.read:
            return self.read(job, style, fetch)
        return read_records(
            lambda _: {name: (name,) for name in self.item().fields}, job, style, fetch
        )

    def submission(self, request: JobRequest[W]) -> Submission:
        split = self.split(request.work)
        tag = {} if request.tag is None else {"tag": request.tag}
        return replace(split, request={"kind": request.kind, **split.request, **tag})


def chunk_window(lease: Lease) -> tuple[int, int]:
    """The offset and count of a leased chunk, within the whole list."""
    job = lease.job
    before = lease.task.chunk * job.stride
    return Window.from_echo(job.request).offset + before, min(job.stride, job.total - before)
