"""What every kind of job provides, and what several of them share.

A kind's *work* is its checked request as a typed value, such as a `Puzzle`. The API *splits* it
into chunks, a worker *computes* each, and the API *reads* the result from what they stored.
`hanoi_jobs/record.py` defines item, output, stride and facts.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from hanoi_core.serving import Pageable, Style
from hanoi_jobs.kinds.records import Fetch, read_records
from hanoi_jobs.leases import Lease
from hanoi_jobs.record import Chunk, Growth, Job, Submission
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
        """Return what this kind of job is asked to do, from the request's checked fields."""
        raise NotImplementedError

    def build(self, checked: JsonObject) -> JobRequest[W]:
        return JobRequest(checked["kind"], checked.get("tag"), self.work(checked))


@dataclass(frozen=True)
class JobKind(Generic[W]):
    """All that the API, the OpenAPI document and the workers know about one kind of job."""

    schema: type[JobRequestSchema[W]]
    example: JsonObject
    split: Callable[[W], Submission]
    """The function that cuts the work into chunks. It runs in the API."""
    compute: Callable[[Lease], Chunk | Growth]
    """The function that computes one leased chunk. It runs in a worker."""
    item: type[AnswerSchema]
    """The schema of one item of the result."""
    read: Callable[[Job, Style, Fetch], Pageable] | None = None
    """The function that makes a list of the stored result. It runs in the API.

    It may be None if `pack_records` stored the items. Their CSV then has a column for each member.
    """
    summary: type[AnswerSchema] | None = None
    """The schema that dumps the job's summary, from the chunks' added counts and its facts."""
    is_slow_to_split: Callable[[W], bool] = lambda _: False
    """The test of whether `split` may take long enough that the request must wait its turn."""

    def result(self, job: Job, style: Style, fetch: Fetch) -> Pageable:
        """Return the job's result as a list that can be paged or streamed."""
        if self.read:
            return self.read(job, style, fetch)
        return read_records(
            lambda _: {name: (name,) for name in self.item().fields}, job, style, fetch
        )

    def submission(self, request: JobRequest[W]) -> Submission:
        """Split a request's work, and add its kind and tag to the request that will be stored."""
        split = self.split(request.work)
        tag = {} if request.tag is None else {"tag": request.tag}
        return replace(split, request={"kind": request.kind, **split.request, **tag})


def chunk_window(lease: Lease) -> tuple[int, int]:
    """Return the offset and count of an even job's leased chunk, within the whole list.

    The offset includes the job's own: with offset=50 and a stride of 100, chunk 2 begins at 250.
    """
    job = lease.job
    items_before = lease.task.chunk * job.stride
    offset = Window.from_echo(job.request).offset + items_before
    return offset, min(job.stride, job.total - items_before)
