"""The bytes of a stored chunk: MessagePack under zstd, with a checksum and with no labels.

Moves and solutions keep the sharing that they were computed with. So they take little room, and
are rendered by the same code as a direct answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgpack
import numpy as np
import zstandard

from hanoi_core.serving import Batch, Plan, Rows, Run, Step, from_digits, to_digits
from hanoi_jobs.json_writing import json_bytes

_RECORDS_A_SEGMENT = 1000


def compress(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(level=3, write_checksum=True).compress(data)


decompress = zstandard.decompress


def dump(value: object) -> bytes:
    return compress(msgpack.packb(value))


def load(data: bytes) -> Any:
    return msgpack.unpackb(decompress(data), use_list=False)


def pack_plan(plan: Plan) -> bytes:
    """The plan's rows, with each move as one integer."""
    return dump(
        [
            row.disk << 8 | row.source << 4 | row.target if isinstance(row, Step) else row
            for row in plan.rows()
        ]
    )


def unpack_plan(data: bytes) -> Plan:
    return Plan.from_rows(
        Step(row >> 8, row >> 4 & 15, row & 15) if isinstance(row, int) else row
        for row in load(data)
    )


def pack_runs(runs: Iterable[Rows]) -> bytes:
    """Tables of tails, and for each run the step from the last base, its head and its table."""
    tables: dict[int, tuple[int, Run]] = {}
    packed, base = [], 0
    for run in runs:
        assert isinstance(run, Run)
        table, _ = tables.setdefault(id(run.tails), (len(tables), run))
        step, base = run.base - base, run.base
        packed.append((step.to_bytes((step.bit_length() + 7) // 8), run.head, table))
    return dump([[(list(run.indexes), run.tails) for _, run in tables.values()], packed])


def unpack_runs(data: bytes) -> list[Run]:
    tables, packed = load(data)
    runs, base = [], 0
    for step, head, table in packed:
        base += int.from_bytes(step)
        runs.append(Run(base, head, *tables[table]))
    return runs


def pack_batches(batches: Iterable[Batch]) -> bytes:
    return dump(
        [
            (to_digits(b.first_index), b.length, b.size, b.codes.astype("<u2").tobytes())
            for b in batches
        ]
    )


def unpack_batches(data: bytes) -> list[Batch]:
    return [
        Batch(
            from_digits(index),
            length,
            size,
            np.frombuffer(codes, "<u2").astype(np.uint16, copy=False),
        )
        for index, length, size, codes in load(data)
    ]


def pack_records(records: Iterable[object]) -> tuple[bytes, int]:
    """JSON lines in segments compressed apart, so that a page unpacks little; and their count."""
    lines, segments, count = map(json_bytes, records), [], 0
    while segment := list(islice(lines, _RECORDS_A_SEGMENT)):
        segments.append(compress(b"\n".join(segment)))
        count += len(segment)
    return dump([_RECORDS_A_SEGMENT, segments]), count


def unpack_records(data: bytes, offset: int, count: int) -> Iterator[Sequence[bytes]]:
    size, segments = load(data)
    for segment, begin, taken in spans(offset, count, size):
        yield decompress(segments[segment]).split(b"\n")[begin : begin + taken]


def spans(offset: int, count: int, stride: int) -> Iterator[tuple[int, int, int]]:
    """A window over parts of `stride` items: each part, the offset in it, and how many to take."""
    while count > 0:
        part, begin = divmod(offset, stride)
        taken = min(count, stride - begin)
        yield part, begin, taken
        offset, count = offset + taken, count - taken
