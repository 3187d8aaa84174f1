"""Verdicts on many answers. One bad item gets a problem of its own, and spoils no other."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping

from hanoi_core import HanoiError
from hanoi_jobs.fields import PUZZLE_FIELDS, READING_FIELDS, Fields, pick, verdict_of
from hanoi_jobs.kinds.base import Kind, echo, read_records
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import compress, decompress, pack_records
from hanoi_jobs.problems import json_bytes, problem_for
from hanoi_jobs.record import Chunk, Order

_COUNTED = ("items", "legal", "solved", "optimal", "problems")
_MOST_ITEMS_A_CHUNK = 100
_UPLOAD_BYTES_A_CHUNK = 1 << 20
_VERDICT_BYTES = 200


def _order(fields: Fields) -> Order:
    """Each of `items` is a verify body of the right shape, or has a `problem` that says why not."""
    lines = list(map(json_bytes, fields["items"]))
    size = sum(map(len, lines))
    stride = max(1, min(_MOST_ITEMS_A_CHUNK, _UPLOAD_BYTES_A_CHUNK * len(lines) // max(1, size)))
    digest, inputs = hashlib.sha256(), []
    for begin in range(0, len(lines), stride):
        share = b"\n".join(lines[begin : begin + stride])
        digest.update(share)
        inputs.append(compress(share))
    request = echo(fields, pick(fields, PUZZLE_FIELDS + READING_FIELDS))
    return Order(
        request, len(lines), stride, len(lines) * _VERDICT_BYTES, inputs, digest.hexdigest()
    )


def _with_defaults(defaults: Fields, item: Fields) -> Fields:
    """An item's own start, source, goal or target replaces both of the job's for that end."""
    for end in (("start", "source"), ("goal", "target")):
        if pick(item, end):
            defaults = {name: value for name, value in defaults.items() if name not in end}
    return defaults | item


def _compute(lease: Lease) -> Chunk:
    counts: Counter[str] = Counter()
    records = []
    first = lease.task.chunk * lease.job.stride
    for index, line in enumerate(decompress(lease.upload).split(b"\n"), first):
        lease.pulse()
        item = json.loads(line)
        verdict, problem = {}, item.get("problem")
        try:
            if not problem:
                verdict = verdict_of(
                    _with_defaults(lease.job.request, item), lease.effort
                ).as_dict()
        except HanoiError as error:
            problem = problem_for(error).body
        counts.update({name: int(verdict.get(name) is True) for name in _COUNTED})
        counts.update(items=1, problems=int(bool(problem)))
        records.append(
            {"index": index, "id": item.get("id"), "verdict": verdict or None, "problem": problem}
        )
    return Chunk(*pack_records(records), dict(counts))


def _summary(counts: Mapping[str, int]) -> dict[str, int]:
    return {name: counts.get(name, 0) for name in _COUNTED}


KIND = Kind(_order, _compute, read_records, _summary)
