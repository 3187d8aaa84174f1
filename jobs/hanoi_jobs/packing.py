"""The bytes of a stored chunk: MessagePack under zstd, with a checksum and with no labels.

Moves and solutions keep the sharing that they were computed with. So a chunk of four million moves
takes about a kilobyte, and is rendered by the same code as a direct answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgpack
import zstandard

from hanoi_core.enumeration.order import Run
from hanoi_core.plan import Plan
from hanoi_core.position import Step
from hanoi_jobs.problems import json_bytes

_RECORDS_A_SEGMENT = 1000


def compress(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(level=3, write_checksum=True).compress(data)


decompress = zstandard.decompress


def _dump(value: object) -> bytes:
    return compress(msgpack.packb(value))


def _load(data: bytes) -> Any:
    return msgpack.unpackb(decompress(data), use_list=False)


def pack_plan(plan: Plan) -> bytes:
    """Nodes in order, the root last: a move is one integer, a sequence lists earlier nodes."""
    places = {node: place for place, node in enumerate(plan.nodes())}
    return _dump(
        [
            node.step.disk << 8 | node.step.source << 4 | node.step.target
            if node.step
            else [place - places[part] for part in node.parts]
            for node, place in places.items()
        ]
    )


def unpack_plan(data: bytes) -> Plan:
    nodes: list[Plan] = []
    for node in _load(data):
        if isinstance(node, int):
            nodes.append(Plan((), Step(node >> 8, node >> 4 & 15, node & 15)))
        else:
            nodes.append(Plan([nodes[-back] for back in node]))
    return nodes[-1]


def pack_runs(runs: Iterable[Run]) -> bytes:
    """Tables of tails, and for each run the step from the last base, its head and its table."""
    tables: dict[int, tuple[int, Run]] = {}
    packed, base = [], 0
    for run in runs:
        place, _ = tables.setdefault(id(run.tails), (len(tables), run))
        step, base = run.base - base, run.base
        packed.append((step.to_bytes((step.bit_length() + 7) // 8), run.head, place))
    return _dump([[(list(run.indexes), run.tails) for _, run in tables.values()], packed])


def unpack_runs(data: bytes) -> list[Run]:
    tables, packed = _load(data)
    runs, base = [], 0
    for step, head, place in packed:
        base += int.from_bytes(step)
        runs.append(Run(base, head, *tables[place]))
    return runs


def pack_records(records: Iterable[object]) -> tuple[bytes, int]:
    """JSON lines in segments compressed apart, so that a page unpacks little; and their count."""
    lines, segments, count = map(json_bytes, records), [], 0
    while segment := list(islice(lines, _RECORDS_A_SEGMENT)):
        segments.append(compress(b"\n".join(segment)))
        count += len(segment)
    return _dump([_RECORDS_A_SEGMENT, segments]), count


def unpack_records(data: bytes, offset: int, count: int) -> Iterator[Sequence[bytes]]:
    size, segments = _load(data)
    for place, begin, taken in spans(offset, count, size):
        yield decompress(segments[place]).split(b"\n")[begin : begin + taken]


def spans(offset: int, count: int, stride: int) -> Iterator[tuple[int, int, int]]:
    """A window over parts of `stride` items: each part, the offset in it, and how many to take."""
    while count > 0:
        part, begin = divmod(offset, stride)
        taken = min(count, stride - begin)
        yield part, begin, taken
        offset, count = offset + taken, count - taken
