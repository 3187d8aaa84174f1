"""How many cycle-free solutions have each length."""

from hanoi_core import Enumeration
from hanoi_core.serving import Schedule, to_digits
from hanoi_jobs.kinds.base import JobRequestSchema, Kind
from hanoi_jobs.kinds.stages import FIRST_PLANNER, compute_stage
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import pack_records
from hanoi_jobs.record import Chunk, Stage, Submission, output_name
from hanoi_jobs.schemas.answer_schema import DIGITS, AnswerSchema, Member
from hanoi_jobs.schemas.puzzles import EnumerationFields, LengthCountSchema, enumeration_of
from hanoi_jobs.schemas.request_schema import JsonObject

# More than any count has lengths, so that its result is one output.
_STRIDE = 1 << 20
_RESULT_BYTES = 4096


class CountJob(JobRequestSchema[Enumeration], EnumerationFields):
    """Count cycle-free solutions by length, with more work than a request allows."""

    def work(self, checked: JsonObject) -> Enumeration:
        return enumeration_of(checked)


class CountSummary(AnswerSchema):
    """The sum of a count job's items."""

    count = Member(DIGITS)


def _split(enumeration: Enumeration) -> Submission:
    enumeration.family.check_countable_by_length()
    return Submission(
        enumeration.as_dict(), 1, _STRIDE, _RESULT_BYTES, [FIRST_PLANNER], is_staged=True
    )


def _result(counts: dict[int, int]) -> Chunk:
    items = (LengthCountSchema.shape({"length": n, "count": count}) for n, count in counts.items())
    data, size = pack_records(items)
    stage = Stage(size, facts={"count": to_digits(sum(counts.values()))})
    return Chunk({output_name(0): data}, size, {}, stage)


def _searched_result(schedule: Schedule) -> Chunk:
    return _result(schedule.census.counts_within(schedule.lengths))


def _compute(lease: Lease) -> Chunk:
    enumeration = enumeration_of(lease.job.request)
    if enumeration.is_searched:
        return compute_stage(lease, _searched_result)
    return _result(enumeration.family.counts_by_length())


KIND = Kind(
    CountJob,
    example={"variant": "bicolor", "disks": 6, "max_length": 30},
    split=_split,
    compute=_compute,
    item=LengthCountSchema,
    summary=CountSummary,
)
