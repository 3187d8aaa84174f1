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
from numpy.typing import NDArray

from hanoi_core.serving import PegMove, Plan, Rows, SolutionRun
from hanoi_core.serving.diagrams import Diagram
from hanoi_jobs.json_writing import json_bytes

_RECORDS_PER_SEGMENT = 1000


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
            row.disk << 8 | row.source << 4 | row.target if isinstance(row, PegMove) else row
            for row in plan.rows()
        ]
    )


def unpack_plan(data: bytes) -> Plan:
    return Plan.from_rows(
        PegMove(row >> 8, row >> 4 & 15, row & 15) if isinstance(row, int) else row
        for row in load(data)
    )


def pack_runs(runs: Iterable[Rows]) -> bytes:
    """Tables of tails, and for each run the step from the last base, its head and its table."""
    tables: dict[int, tuple[int, SolutionRun]] = {}
    packed, base = [], 0
    for run in runs:
        assert isinstance(run, SolutionRun)
        table, _ = tables.setdefault(id(run.tails), (len(tables), run))
        peg_move, base = run.base - base, run.base
        packed.append((peg_move.to_bytes((peg_move.bit_length() + 7) // 8), run.head, table))
    return dump([[(list(run.indexes), run.tails) for _, run in tables.values()], packed])


def unpack_runs(data: bytes) -> list[SolutionRun]:
    tables, packed = load(data)
    runs, base = [], 0
    for peg_move, head, table in packed:
        base += int.from_bytes(peg_move)
        runs.append(SolutionRun(base, head, *tables[table]))
    return runs


def pack_diagram(diagram: Diagram) -> bytes:
    """Each child is stored as how far it lies before its parent, which is mostly not far."""
    first_edges, moves, children = diagram.edges
    degrees = np.diff(first_edges)
    parents = np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees)
    return dump(
        {
            "length": diagram.length,
            "degrees": degrees.astype(np.uint8).tobytes(),
            "moves": moves.astype("<u2").tobytes(),
            "gaps": (parents - children).astype("<u4").tobytes(),
        }
    )


def unpack_diagram(data: bytes) -> Diagram:
    stored = load(data)
    degrees = np.frombuffer(stored["degrees"], np.uint8)
    first_edges = np.zeros(len(degrees) + 1, np.uint32)
    np.cumsum(degrees, out=first_edges[1:])
    children = np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees)
    children -= np.frombuffer(stored["gaps"], "<u4")
    moves = np.frombuffer(stored["moves"], "<u2").astype(np.uint16)
    return Diagram(stored["length"], first_edges, moves, children)


def pack_counts(counts: NDArray[np.unsignedinteger]) -> bytes:
    little_endian = counts.dtype.newbyteorder("<")
    return dump({"type": little_endian.str, "counts": counts.astype(little_endian).tobytes()})


def unpack_counts(data: bytes) -> NDArray[np.unsignedinteger]:
    stored = load(data)
    return np.frombuffer(stored["counts"], stored["type"])


def pack_records(records: Iterable[object]) -> tuple[bytes, int]:
    """JSON lines in segments compressed apart, so that a page unpacks little; and their count."""
    lines, segments, count = map(json_bytes, records), [], 0
    while segment := list(islice(lines, _RECORDS_PER_SEGMENT)):
        segments.append(compress(b"\n".join(segment)))
        count += len(segment)
    return dump([_RECORDS_PER_SEGMENT, segments]), count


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
