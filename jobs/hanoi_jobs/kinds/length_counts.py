"""The result of a `count` job."""

from collections.abc import Mapping

from hanoi_contract.schemas.puzzles import LengthCountSchema
from hanoi_core.serving import to_digits
from hanoi_jobs.packing import pack_records
from hanoi_jobs.record import Growth, output_name

ROWS_PER_OUTPUT = 1 << 20
"""A count job's stride. No count has so many lengths, so its result is one output."""


def length_counts_result(counts: Mapping[int, int]) -> Growth:
    """Return the growth that ends a count job, from the number of solutions of each length."""
    items = (
        LengthCountSchema.to_answer({"length": n, "count": count}) for n, count in counts.items()
    )
    data, rows = pack_records(items)
    solutions = to_digits(sum(counts.values()))
    return Growth({output_name(0): data}, ready=rows, total=rows, facts={"count": solutions})
