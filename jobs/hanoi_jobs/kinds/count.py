"""The `count` job: how many cycle-free solutions have each length."""

from typing import Any

from hanoi_core import Enumeration, SolutionCount
from hanoi_core.serving import costs, from_digits
from hanoi_jobs.kinds.base import JobKind, JobRequestSchema
from hanoi_jobs.kinds.length_counts import ROWS_PER_OUTPUT, length_counts_result
from hanoi_jobs.kinds.older_formats import start_again_if_old
from hanoi_jobs.kinds.searched.work import compute_searched, growing_submission
from hanoi_jobs.leases import Lease
from hanoi_jobs.record import Growth, Submission
from hanoi_jobs.schemas.answer_schema import AnswerSchema, Big, text
from hanoi_jobs.schemas.puzzles import EnumerationFields, LengthCountSchema, enumeration_of
from hanoi_jobs.schemas.request_schema import JsonObject


class CountJob(JobRequestSchema[Enumeration], EnumerationFields):
    """Count cycle-free solutions by length, with more work than a request allows."""

    def work(self, checked: JsonObject) -> Enumeration:
        return enumeration_of(checked)


class CountSummary(AnswerSchema):
    """The sum of a count job's items, as `/v1/solutions/count` describes it."""

    count = Big()
    digits = Big()
    approx = text()
    years = text()

    @classmethod
    def to_answer(cls, value: Any) -> dict[str, Any]:
        return super().to_answer(SolutionCount.exactly(from_digits(value["count"])))


def _split(enumeration: Enumeration) -> Submission:
    costs.check_countable_by_length(enumeration)
    return growing_submission(enumeration.as_dict(), enumeration, stride=ROWS_PER_OUTPUT)


def _compute(lease: Lease) -> Growth:
    """Compute one chunk of a searched enumeration, or the whole result of a counted one."""
    start_again_if_old(lease)
    enumeration = enumeration_of(lease.job.request)
    if enumeration.is_searched:
        return compute_searched(lease)
    return length_counts_result(enumeration.counts_by_length())


KIND = JobKind(
    CountJob,
    example={"variant": "bicolor", "disks": 6, "max_length": 30},
    split=_split,
    compute=_compute,
    item=LengthCountSchema,
    summary=CountSummary,
)
