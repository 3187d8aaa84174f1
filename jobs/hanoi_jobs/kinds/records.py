"""Reading a job's stored outputs; and results whose items are JSON objects, also as CSV.

Such an item is called a *record* here. `spans` in `hanoi_jobs/packing.py` defines a span.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import Any

from hanoi_core import InvalidField
from hanoi_core.serving import Pageable, Rows, Style, csv_text
from hanoi_jobs.packing import spans, unpack_records
from hanoi_jobs.record import Job, output_name

Fetch = Callable[[Sequence[str]], list[bytes]]
"""A function that reads some of one job's stored data, by name."""
Columns = Mapping[str, Sequence[str]]
"""The keys that lead to each CSV column's value, as {"meta.model": ("meta", "model")}."""

_TYPICAL_RECORD_BYTES = 400


def output_spans(job: Job, offset: int, count: int) -> Iterator[tuple[int, int, int]]:
    """Split a window of the result into spans: an output's number, the offset in it, a count."""
    return spans(offset, count, job.stride or job.total)


def stored_spans(
    job: Job, fetch: Fetch, offset: int, count: int, at_once: int = 1
) -> Iterator[tuple[bytes, int, int]]:
    """Yield the spans of `output_spans`, each with the output's bytes in place of its number.

    The outputs are fetched as they are needed, `at_once` at a time.
    """
    remaining = output_spans(job, offset, count)
    while group := list(islice(remaining, at_once)):
        outputs = fetch([output_name(number) for number, _, _ in group])
        for output, (_, begin, taken) in zip(outputs, group, strict=True):
            yield output, begin, taken


def rows_within(groups: Iterable[Rows], offset: int, count: int) -> Iterator[Rows]:
    """Yield the groups of solutions, cut down to the `count` solutions from `offset` on."""
    for rows in groups:
        # `offset` counts from this group's start, so it is negative once the window has begun.
        if offset + count <= 0:
            return
        if offset < rows.size:
            yield rows.cut(max(0, offset), offset + count)
        offset -= rows.size


def read_records(
    columns_of: Callable[[Job], Columns], job: Job, style: Style, fetch: Fetch
) -> Pageable:
    """Return the result of a job whose outputs `pack_records` made, as JSON, NDJSON or CSV."""
    if style.format == "text":
        raise InvalidField("format", "these items are objects; use json, ndjson or csv")
    columns, ending = columns_of(job), style.ending.encode()

    def as_csv_row(line: bytes) -> bytes:
        item = json.loads(line)
        return _csv_row([reduce(_member_of, keys, item) for keys in columns.values()])

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in stored_spans(job, fetch, offset, count):
            for lines in unpack_records(output, begin, taken):
                yield ending.join(lines if style.is_json else map(as_csv_row, lines)) + ending

    has_header = style.format == "csv" and style.header is not False
    header = _csv_row(list(columns)) + ending if has_header else b""
    return Pageable(job.total, blocks, _TYPICAL_RECORD_BYTES, preamble=header)


def _member_of(value: Any, key: str) -> Any:
    """Return `value[key]`, or None if there is none. A list stands for its first item."""
    value = next(iter(value), None) if isinstance(value, list) else value
    return None if value is None else value.get(key)


def _csv_row(values: Sequence[object]) -> bytes:
    """Return one row of CSV, without its ending. None is an empty cell."""
    cells = (
        csv_text(v) if isinstance(v, str) else "" if v is None else json.dumps(v) for v in values
    )
    return ",".join(cells).encode(errors="backslashreplace")
