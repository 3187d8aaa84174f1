"""The audit of a listing. It is one chunk, since any row may repeat any other."""

import hashlib

from hanoi_contract.kinds.audit import AUDIT, ListingToAudit
from hanoi_contract.schemas.puzzles import enumeration_of
from hanoi_core import Audit
from hanoi_core.serving import MIB
from hanoi_jobs.kinds.base import JobKind
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import compress, decompress, pack_records
from hanoi_jobs.record import LONG, SHORT, Chunk, Job, Submission

_MOST_SHORT_LANE_BYTES = 4 * MIB
_FINDING_BYTES = 12


def _split(work: ListingToAudit) -> Submission:
    """Make a job of one chunk, with room for a finding on every line of the listing."""
    request = work.enumeration.as_dict()
    if not work.enumeration.puzzle.labels_given:
        # The audit reads the labels from the listing.
        del request["labels"]
    upload = work.listing.encode(errors="replace")
    lines = upload.count(b"\n") + upload.count(b"\r") - upload.count(b"\r\n") + 1
    return Submission(
        request,
        total=lines,
        result_bytes=lines * _FINDING_BYTES,
        inputs=[compress(upload)],
        upload_digest=hashlib.sha256(upload).hexdigest(),
        lane=SHORT if len(upload) <= _MOST_SHORT_LANE_BYTES else LONG,
    )


def _compute(lease: Lease) -> Chunk:
    enumeration = enumeration_of(lease.job.request)
    audit = Audit(enumeration, decompress(lease.upload).decode(), lease.pulse)
    data, findings = pack_records(map(vars, audit))
    counts = {name: int(n) for name, n in audit.summary.items() if n is not None}
    return Chunk(data, items=findings, counts=counts)


def _summarise(job: Job) -> object:
    """Turn `complete` back into a flag or None. The store adds up numbers only, and has no null."""
    complete = job.counts.get("complete")
    return {**job.counts, "complete": None if complete is None else bool(complete)}


KIND = JobKind(
    AUDIT,
    split=_split,
    compute=_compute,
    summarise=_summarise,
)
