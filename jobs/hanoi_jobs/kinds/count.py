"""The `count` job: how many cycle-free solutions have each length."""

from hanoi_contract.kinds.count import COUNT
from hanoi_contract.schemas.puzzles import enumeration_of
from hanoi_core import Enumeration, SolutionCount
from hanoi_core.serving import costs, from_digits
from hanoi_jobs.kinds.base import JobKind
from hanoi_jobs.kinds.length_counts import ROWS_PER_OUTPUT, length_counts_result
from hanoi_jobs.kinds.older_formats import start_again_if_old
from hanoi_jobs.kinds.searched.work import compute_searched, growing_submission
from hanoi_jobs.leases import Lease
from hanoi_jobs.record import Growth, Submission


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
    COUNT,
    split=_split,
    compute=_compute,
    summarise=lambda job: SolutionCount.exactly(from_digits(job.facts["count"])),
)
