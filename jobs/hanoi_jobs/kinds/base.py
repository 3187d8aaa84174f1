"""What every kind of job provides, and what several of them share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic, TypeVar

from hanoi_core import InvalidField
from hanoi_core.serving import Pageable, Style
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import spans, unpack_records
from hanoi_jobs.record import Chunk, Job, Submission
from hanoi_jobs.schemas.answer_schema import AnswerSchema
from hanoi_jobs.schemas.puzzles import Window
from hanoi_jobs.schemas.request_fields import Name, Text
from hanoi_jobs.schemas.request_schema import JsonObject, RequestSchema

W = TypeVar("W")
"""The work that one kind of job is asked to do."""

Fetch = Callable[[range], list[bytes]]
"""Reads some of the job's stored outputs, by their numbers."""

_TYPICAL_RECORD_BYTES = 400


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


def read_records(job: Job, style: Style, fetch: Fetch) -> Pageable:
    """For a kind whose chunks are made by `pack_records`."""
    if not style.is_json:
        raise InvalidField("format", "these items are objects; use json or ndjson")
    ending = style.ending.encode()

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in stored_spans(job, fetch, offset, count):
            for lines in unpack_records(output, begin, taken):
                yield ending.join(lines) + ending

    return Pageable(job.total, blocks, _TYPICAL_RECORD_BYTES)


@dataclass(frozen=True)
class Kind(Generic[W]):
    """All that the API, the OpenAPI document and the workers know about one kind of job."""

    schema: type[JobRequestSchema[W]]
    example: JsonObject
    split: Callable[[W], Submission]
    """Cuts the work into chunks. It runs in the API."""
    compute: Callable[[Lease], Chunk]
    """It runs in a worker."""
    item: type[AnswerSchema]
    """What the result is a list of."""
    read: Callable[[Job, Style, Fetch], Pageable] = read_records
    summary: type[AnswerSchema] | None = None
    """Shapes the chunks' added counts, and the last planner's facts."""
    is_slow_to_split: Callable[[W], bool] = lambda _: False

    def submission(self, request: JobRequest[W]) -> Submission:
        split = self.split(request.work)
        tag = {} if request.tag is None else {"tag": request.tag}
        return replace(split, request={"kind": request.kind, **split.request, **tag})


def chunk_window(lease: Lease) -> tuple[int, int]:
    """The offset and count of a leased chunk, within the whole list."""
    job = lease.job
    before = lease.task.chunk * job.stride
    return Window.from_echo(job.request).offset + before, min(job.stride, job.total - before)


def output_spans(job: Job, offset: int, count: int) -> Iterator[tuple[int, int, int]]:
    """A window of the result: each output's number, the offset in it, and how many to take."""
    return spans(offset, count, job.stride or job.total)


def stored_spans(
    job: Job, fetch: Fetch, offset: int, count: int, at_once: int = 1
) -> Iterator[tuple[bytes, int, int]]:
    """The same with the outputs themselves, of which `at_once` are fetched together."""
    remaining = output_spans(job, offset, count)
    while group := list(islice(remaining, at_once)):
        outputs = fetch(range(group[0][0], group[-1][0] + 1))
        for output, (_, begin, taken) in zip(outputs, group, strict=True):
            yield output, begin, taken
