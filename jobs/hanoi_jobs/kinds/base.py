"""What every kind of job provides, and what several of them share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hanoi_core import InvalidField
from hanoi_core.figures import from_digits, to_digits
from hanoi_core.rendering.listing import Listing
from hanoi_core.rendering.style import Style
from hanoi_jobs.fields import Fields, pick
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import spans, unpack_records
from hanoi_jobs.record import Chunk, Job, Order

Fetch = Callable[[int], bytes]
"""Reads one of the job's stored chunks."""

_TYPICAL_RECORD_BYTES = 400


def _no_summary(_counts: Mapping[str, int]) -> None:
    return None


@dataclass(frozen=True)
class Kind:
    order: Callable[[Fields], Order]
    """Check a request's fields and cut the work into chunks. It runs in the API."""
    compute: Callable[[Lease], Chunk]
    """It runs in a worker."""
    read: Callable[[Job, Style, Fetch], Listing]
    summary: Callable[[Mapping[str, int]], Mapping[str, Any] | None] = _no_summary


def echo(fields: Fields, normal: Mapping[str, Any]) -> Fields:
    """The request as the job shows it, and as workers read it."""
    return {"kind": fields["kind"], **normal, **pick(fields, ("tag",))}


def window_echo(fields: Fields) -> Fields:
    window = {"offset": 0, **pick(fields, ("offset", "limit"))}
    return {name: to_digits(value) for name, value in window.items()}


def chunk_window(lease: Lease) -> tuple[int, int]:
    """The offset and count of a leased chunk, within the whole list."""
    job = lease.job
    before = lease.task.chunk * job.stride
    return from_digits(job.request["offset"]) + before, min(job.stride, job.total - before)


def chunk_spans(job: Job, offset: int, count: int) -> Iterator[tuple[int, int, int]]:
    return spans(offset, count, job.stride or job.total)


def read_records(job: Job, style: Style, fetch: Fetch) -> Listing:
    if not style.is_json:
        raise InvalidField("format", "these items are objects; use json or ndjson")
    ending = style.ending.encode()

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for chunk, begin, taken in chunk_spans(job, offset, count):
            for lines in unpack_records(fetch(chunk), begin, taken):
                yield ending.join(lines) + ending

    return Listing(job.total, blocks, _TYPICAL_RECORD_BYTES)
