"""Verdicts on many answers. One bad item gets a problem of its own, and spoils no other."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_core import HanoiError
from hanoi_jobs.json_writing import exact_json_bytes
from hanoi_jobs.kinds.base import JobRequestSchema, Kind
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import compress, decompress, pack_records
from hanoi_jobs.problems import problem_for
from hanoi_jobs.record import Chunk, Submission
from hanoi_jobs.schemas.answer_schema import AnswerSchema, Member, integer
from hanoi_jobs.schemas.batches import Batch, Items
from hanoi_jobs.schemas.grading import AnswerToGrade, ReadingFields, VerdictSchema
from hanoi_jobs.schemas.problem_schema import ProblemSchema
from hanoi_jobs.schemas.puzzles import PUZZLE_FIELDS
from hanoi_jobs.schemas.request_schema import JsonObject, pick

_COUNTED_IF_TRUE = ("legal", "solved", "optimal")
_MOST_ITEMS_A_CHUNK = 100
_UPLOAD_BYTES_A_CHUNK = 1 << 20
_VERDICT_BYTES = 200


@dataclass(frozen=True)
class BatchToGrade:
    """Answers, and the fields that hold for each unless it has its own."""

    defaults: JsonObject
    batch: Batch


class VerifyJob(JobRequestSchema[BatchToGrade], ReadingFields):
    """Grade many answers."""

    items = Items(
        "Up to 100,000 verify bodies, each with an optional `id`. The job's other fields are "
        "their defaults. An item of the wrong shape gets a problem in place of a verdict."
    )

    def work(self, checked: JsonObject) -> BatchToGrade:
        return BatchToGrade(pick(checked, *PUZZLE_FIELDS, "template", "extract"), checked["items"])


class GradedItemSchema(AnswerSchema):
    """One answer's verdict, or the problem that kept it from having one."""

    index = integer()
    id = Member({"type": ["string", "integer", "null"]})
    verdict = Nested(VerdictSchema, allow_none=True)
    problem = Nested(ProblemSchema, allow_none=True)


class VerifySummary(AnswerSchema):
    """The counts of a verify job."""

    items = integer(dump_default=0)
    legal = integer(dump_default=0)
    solved = integer(dump_default=0)
    optimal = integer(dump_default=0)
    problems = integer(dump_default=0)


def _split(work: BatchToGrade) -> Submission:
    lines = list(map(exact_json_bytes, work.batch.checked_items()))
    size = sum(map(len, lines))
    stride = max(1, min(_MOST_ITEMS_A_CHUNK, _UPLOAD_BYTES_A_CHUNK * len(lines) // max(1, size)))
    digest, inputs = hashlib.sha256(), []
    for begin in range(0, len(lines), stride):
        share = b"\n".join(lines[begin : begin + stride])
        digest.update(share)
        inputs.append(compress(share))
    return Submission(
        work.defaults, len(lines), stride, len(lines) * _VERDICT_BYTES, inputs, digest.hexdigest()
    )


def _with_defaults(defaults: JsonObject, item: JsonObject) -> JsonObject:
    """An item's own start, source, goal or target replaces both of the job's for that end."""
    for end in (("start", "source"), ("goal", "target")):
        if pick(item, *end):
            defaults = {name: value for name, value in defaults.items() if name not in end}
    return {**defaults, **item}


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
                answer = AnswerToGrade.of(_with_defaults(lease.job.request, item))
                verdict = answer.verdict(lease.effort).as_dict()
        except HanoiError as error:
            problem = problem_for(error).body
        counts.update({name: int(verdict.get(name) is True) for name in _COUNTED_IF_TRUE})
        counts.update(items=1, problems=int(bool(problem)))
        records.append(
            {"index": index, "id": item.get("id"), "verdict": verdict or None, "problem": problem}
        )
    return Chunk(*pack_records(records), dict(counts))


KIND = Kind(
    VerifyJob,
    example={"disks": 1, "items": [{"id": "first", "moves": "A->C"}]},
    split=_split,
    compute=_compute,
    item=GradedItemSchema,
    summary=VerifySummary,
    is_slow_to_split=lambda work: len(work.batch.items) > _MOST_ITEMS_A_CHUNK,
)
