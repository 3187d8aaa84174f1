"""The audit of a listing. It is one chunk, since any row may repeat any other."""

import hashlib
from collections.abc import Mapping

from hanoi_core import Audit
from hanoi_core.caches import MIB
from hanoi_core.reading.text import count_line_ends
from hanoi_jobs.fields import Fields, enumeration_of
from hanoi_jobs.kinds.base import Kind, echo, read_records
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import compress, decompress, pack_records
from hanoi_jobs.record import LONG, SHORT, Chunk, Order

_SHORT_LISTING = 4 * MIB
_FINDING_BYTES = 12


def _order(fields: Fields) -> Order:
    normal = enumeration_of(fields).as_dict()
    if "labels" not in fields:
        # They are read from the listing.
        del normal["labels"]
    text = fields["listing"]
    upload, lines = text.encode(errors="replace"), count_line_ends(text, len(text)) + 1
    return Order(
        echo(fields, normal),
        lines,
        0,
        lines * _FINDING_BYTES,
        [compress(upload)],
        hashlib.sha256(upload).hexdigest(),
        SHORT if len(upload) <= _SHORT_LISTING else LONG,
    )


def _compute(lease: Lease) -> Chunk:
    enumeration = enumeration_of(lease.job.request)
    audit = Audit(enumeration, decompress(lease.upload).decode(), lease.pulse)
    data, findings = pack_records(map(vars, audit))
    return Chunk(data, findings, {name: int(count) for name, count in audit.summary.items()})


def _summary(counts: Mapping[str, int]) -> dict[str, int | bool]:
    rows = {name: counts[name] for name in ("rows", "valid", "distinct")}
    return {**rows, "complete": bool(counts["complete"])}


KIND = Kind(_order, _compute, read_records, _summary)
