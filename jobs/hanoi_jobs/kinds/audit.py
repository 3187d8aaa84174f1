"""The audit of a listing. It is one chunk, since any row may repeat any other."""

import hashlib
from dataclasses import dataclass

from hanoi_core import Audit, Enumeration
from hanoi_core.serving import MIB, choices
from hanoi_jobs.kinds.base import JobKind, JobRequestSchema
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import compress, decompress, pack_records
from hanoi_jobs.record import LONG, SHORT, Chunk, Submission
from hanoi_jobs.schemas.answer_schema import AnswerSchema, flag, integer, one_of, text
from hanoi_jobs.schemas.puzzles import EnumerationFields, enumeration_of, listable_of
from hanoi_jobs.schemas.request_fields import Charset, Upload
from hanoi_jobs.schemas.request_schema import JsonObject

_MOST_SHORT_LANE_BYTES = 4 * MIB
_FINDING_BYTES = 12


@dataclass(frozen=True)
class ListingToAudit:
    """A listing's text, and the enumeration that it claims to list."""

    enumeration: Enumeration
    listing: str


class AuditJob(JobRequestSchema[ListingToAudit], EnumerationFields):
    """Check that a listing's solutions are all correct and all different."""

    listing = Upload("The rows, as text.", {"type": "string"}, str)
    charset = Charset()

    def work(self, checked: JsonObject) -> ListingToAudit:
        return ListingToAudit(listable_of(checked), checked["listing"])


class FindingSchema(AnswerSchema):
    """What is wrong with one row of a listing."""

    row = integer()
    line = integer()
    code = one_of(choices.FINDING_CODES)
    detail = text()


class AuditSummary(AnswerSchema):
    """The counts of an audit."""

    optional = ("unchecked_numbers",)

    rows = integer()
    valid = integer()
    distinct = integer()
    complete = flag("Null if finding that out would take too long a search.", allow_none=True)
    unchecked_numbers = integer("Rows whose numbers would take too long a search to check.")

    def get_attribute(self, obj: JsonObject, attr: str, default: object) -> object:
        """Return a member, with `complete` turned back from a count into a flag or None.

        The store adds up numbers only, and has none for a null.
        """
        if attr == "complete":
            return bool(obj[attr]) if attr in obj else None
        return super().get_attribute(obj, attr, default)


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


KIND = JobKind(
    AuditJob,
    example={"disks": 1, "listing": "1 1AC\n2 1AB 1BC"},
    split=_split,
    compute=_compute,
    item=FindingSchema,
    summary=AuditSummary,
)
