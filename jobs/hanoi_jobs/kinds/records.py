"""Reading a job's stored outputs; and results whose items are JSON objects, also as CSV."""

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
"""Reads some of the job's stored data, by name."""
Columns = Mapping[str, Sequence[str]]
"""For each column of the CSV, the keys that lead to its value in an item."""

_TYPICAL_RECORD_BYTES = 400


def output_spans(job: Job, offset: int, count: int) -> Iterator[tuple[int, int, int]]:
    """A window of the result: each output's number, the offset in it, and how many to take."""
    return spans(offset, count, job.stride or job.total)


def stored_spans(
    job: Job, fetch: Fetch, offset: int, count: int, at_once: int = 1
) -> Iterator[tuple[bytes, int, int]]:
    """The same with the outputs themselves, of which `at_once` are fetched together."""
    remaining = output_spans(job, offset, count)
    while group := list(islice(remaining, at_once)):
        outputs = fetch([output_name(number) for number, _, _ in group])
        for output, (_, begin, taken) in zip(outputs, group, strict=True):
            yield output, begin, taken


def rows_within(groups: Iterable[Rows], offset: int, count: int) -> Iterator[Rows]:
    """A window of some groups of solutions."""
    for rows in groups:
        if offset + count <= 0:
            return
        if offset < rows.size:
            yield rows.cut(max(0, offset), offset + count)
        offset -= rows.size


def read_records(
    columns_of: Callable[[Job], Columns], job: Job, style: Style, fetch: Fetch
) -> Pageable:
    """For a kind whose outputs are made by `pack_records`."""
    if style.format == "text":
        raise InvalidField("format", "these items are objects; use json, ndjson or csv")
    columns, ending = columns_of(job), style.ending.encode()

    def as_row(line: bytes) -> bytes:
        item = json.loads(line)
        return _row([reduce(_member, keys, item) for keys in columns.values()])

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in stored_spans(job, fetch, offset, count):
            for lines in unpack_records(output, begin, taken):
                yield ending.join(lines if style.is_json else map(as_row, lines)) + ending

    has_header = style.format == "csv" and style.header is not False
    header = _row(list(columns)) + ending if has_header else b""
    return Pageable(job.total, blocks, _TYPICAL_RECORD_BYTES, preamble=header)


def _member(value: Any, key: str) -> Any:
    """Of a list, the member of its first item."""
    value = next(iter(value), None) if isinstance(value, list) else value
    return None if value is None else value.get(key)


def _row(values: Sequence[object]) -> bytes:
    cells = (
        csv_text(v) if isinstance(v, str) else "" if v is None else json.dumps(v) for v in values
    )
    return ",".join(cells).encode(errors="backslashreplace")
