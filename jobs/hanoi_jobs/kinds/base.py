"""What every kind of job provides, and what several of them share.

The API *splits* a request's work into chunks, a worker *computes* each, and the API *reads* the
result from what they stored. `hanoi_jobs/record.py` defines item, output, stride and facts.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from hanoi_contract.kinds.base import JobRequest, KindSchemas
from hanoi_contract.schemas.puzzles import Window
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core.serving import Pageable, Style
from hanoi_jobs.kinds.records import Fetch, read_records
from hanoi_jobs.leases import Lease
from hanoi_jobs.record import Chunk, Growth, Job, Submission

W = TypeVar("W")
"""The work that one kind of job is asked to do."""


@dataclass(frozen=True)
class JobKind(Generic[W]):
    """What the API and the workers do with one kind of job."""

    schemas: KindSchemas[W]
    split: Callable[[W], Submission]
    """The function that cuts the work into chunks. It runs in the API."""
    compute: Callable[[Lease], Chunk | Growth]
    """The function that computes one leased chunk. It runs in a worker."""
    read: Callable[[Job, Style, Fetch], Pageable] | None = None
    """The function that makes a list of the stored result. It runs in the API.

    It may be None if `pack_records` stored the items. Their CSV then has a column for each member.
    """
    summarise: Callable[[Job], object] = lambda job: {**job.counts, **job.facts}
    """The function that gives the values of a job's summary, if the kind has one."""
    is_slow_to_split: Callable[[W], bool] = lambda _: False
    """The test of whether `split` may take long enough that the request must wait its turn."""

    def result(self, job: Job, style: Style, fetch: Fetch) -> Pageable:
        """Return the job's result as a list that can be paged or streamed."""
        if self.read:
            return self.read(job, style, fetch)
        columns = {name: (name,) for name in self.schemas.item().fields}
        return read_records(lambda _: columns, job, style, fetch)

    def summary(self, job: Job) -> JsonObject | None:
        """Return the summary of a job that has succeeded, as it is answered."""
        return self.schemas.summary.to_answer(self.summarise(job)) if self.schemas.summary else None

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
