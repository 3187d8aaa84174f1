"""The bytes of a stored chunk: MessagePack under zstd, with a checksum and with no labels.

Moves and solutions keep the sharing that they were computed with. So they take little room, and
are rendered by the same code as a direct answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
import numpy as np
import zstandard
from numpy.typing import NDArray

from hanoi_contract.json_writing import json_bytes
from hanoi_core.serving import MEMORY, PegMove, Plan, Rows, SolutionRun
from hanoi_core.serving.diagrams import Diagram

_RECORDS_PER_SEGMENT = 1000
_PackedRuns = tuple[list[tuple[tuple[int, ...], tuple[bytes, ...]]], list[tuple[bytes, bytes, int]]]


def compress(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(level=3, write_checksum=True).compress(data)


decompress = zstandard.decompress


def dump(value: object) -> bytes:
    """Return a value as compressed MessagePack."""
    return compress(msgspec.msgpack.encode(value))


def load(data: bytes, as_type: Any = Any) -> Any:
    """Return the value that `dump` packed. Its sequences are lists, unless the type says not."""
    return msgspec.msgpack.decode(decompress(data), type=as_type)


def pack_plan(plan: Plan) -> bytes:
    """Pack a plan's rows, with each `PegMove` as one integer.

    Disk 3 from peg 0 to peg 2 is 0x302.
    """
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
    """Pack runs of counted solutions, which must be `SolutionRun`s.

    Many runs use the same table of tails, so each table is stored once. A run is stored as its base
    less the previous run's, its head, and its table's number. That difference is in bytes, since it
    may be too large for MessagePack's integers. Bases must not fall.
    """
    tables: dict[int, tuple[int, SolutionRun]] = {}
    packed, base = [], 0
    for run in runs:
        assert isinstance(run, SolutionRun)
        table, _ = tables.setdefault(id(run.tails), (len(tables), run))
        base_gap, base = run.base - base, run.base
        gap_bytes = base_gap.to_bytes((base_gap.bit_length() + 7) // 8)
        packed.append((gap_bytes, run.head, table))
    return dump([[(list(run.indexes), run.tails) for _, run in tables.values()], packed])


def unpack_runs(data: bytes) -> list[SolutionRun]:
    tables, packed = load(data, _PackedRuns)
    runs, base = [], 0
    for gap_bytes, head, table in packed:
        base += int.from_bytes(gap_bytes)
        runs.append(SolutionRun(base, head, *tables[table]))
    return runs


def pack_diagram(diagram: Diagram) -> bytes:
    """Pack a diagram as each node's number of edges, and each edge's move and child.

    A child is stored as how far it lies before its parent, which is mostly not far and so
    compresses well.
    """
    degrees = np.diff(diagram.first_edge)
    parents = np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees)
    return dump(
        {
            "degrees": degrees.astype(np.uint8).tobytes(),
            "moves": diagram.moves.astype("<u2").tobytes(),
            "gaps": (parents - diagram.children).astype("<u4").tobytes(),
        }
    )


def unpack_diagram(data: bytes) -> Diagram:
    # The bytes are held twice while they are parsed, and then beside the arrays.
    MEMORY.claim(3 * zstandard.frame_content_size(data))
    stored = load(data)
    degrees = np.frombuffer(stored["degrees"], np.uint8)
    first_edge = np.zeros(len(degrees) + 1, np.uint32)
    np.cumsum(degrees, out=first_edge[1:])
    children = np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees)
    children -= np.frombuffer(stored["gaps"], "<u4")
    return Diagram(first_edge, np.frombuffer(stored["moves"], "<u2").astype(np.uint16), children)


def pack_counts(counts: NDArray[np.unsignedinteger]) -> bytes:
    little_endian = counts.dtype.newbyteorder("<")
    return dump({"type": little_endian.str, "counts": counts.astype(little_endian).tobytes()})


def unpack_counts(data: bytes) -> NDArray[np.unsignedinteger]:
    stored = load(data)
    return np.frombuffer(stored["counts"], stored["type"])


def pack_records(records: Iterable[object]) -> tuple[bytes, int]:
    """Pack values as JSON lines, and return the bytes and the number of values.

    The lines are compressed in separate segments, so that reading a page unpacks little.
    """
    lines, segments, count = map(json_bytes, records), [], 0
    while segment := list(islice(lines, _RECORDS_PER_SEGMENT)):
        segments.append(compress(b"\n".join(segment)))
        count += len(segment)
    return dump([_RECORDS_PER_SEGMENT, segments]), count


def unpack_records(data: bytes, offset: int, count: int) -> Iterator[Sequence[bytes]]:
    """Yield a window of the JSON lines that `pack_records` packed, a segment at a time."""
    size, segments = load(data)
    for segment, begin, taken in spans(offset, count, size):
        yield decompress(segments[segment]).split(b"\n")[begin : begin + taken]


def spans(offset: int, count: int, stride: int) -> Iterator[tuple[int, int, int]]:
    """Split a window over pieces of `stride` items, and yield its *span* in each piece.

    A span is the piece's number, the offset in it, and how many items to take. `spans(7, 5,
    stride=10)` yields (0, 7, 3) and (1, 0, 2).
    """
    while count > 0:
        piece, begin = divmod(offset, stride)
        taken = min(count, stride - begin)
        yield piece, begin, taken
        offset, count = offset + taken, count - taken
