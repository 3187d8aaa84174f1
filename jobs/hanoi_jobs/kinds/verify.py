"""The `verify` job: verdicts on many answers. A bad item gets a problem, and spoils no other.

An item's *weight* is a guess at how long its grading takes, in quick searches: 0 if it needs no
search, 1 for a quick one, and 10 for a long one. A trace adds to it. No chunk may weigh over 10.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache, partial
from typing import Any, TypeVar

from hanoi_contract.json_writing import exact_json_bytes
from hanoi_contract.kinds.verify import VERIFY, BatchToGrade
from hanoi_contract.problems import invalid, problem_for
from hanoi_contract.schemas.grading import AnswerToGrade
from hanoi_contract.schemas.request_schema import JsonObject, pick
from hanoi_core import QUICK, HanoiError, make_puzzle
from hanoi_core.serving import costs, encoding_doubt, limits
from hanoi_jobs.kinds.base import JobKind
from hanoi_jobs.kinds.grouping import Groups, counts_of, disks_of, group_counts_of, group_summaries
from hanoi_jobs.kinds.records import Columns, read_records
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import compress, decompress, pack_records
from hanoi_jobs.record import Chunk, Job, Submission

T = TypeVar("T")

_VERDICT_COLUMNS = (
    "legal",
    "solved",
    "optimal",
    "truncated",
    "score",
    "length",
    "valid_moves",
    "remaining",
    "shortest",
    "cycle_free",
    "first_detour",
    "first_wrong_position",
)
_MOST_META_KEYS = 100
_MOST_ITEMS_PER_CHUNK = 100
_MOST_SEARCHES_PER_CHUNK = 10
_UPLOAD_BYTES_PER_CHUNK = 1 << 20
_VERDICT_BYTES = 200
_TRACE_BYTES_LIKE_A_SEARCH = 1 << 20
_TRACE_COMPRESSION = 10


def _puzzle_size_json(fields: JsonObject) -> str:
    """Return the fields that decide how long a search may be, as JSON so as to be a cache key."""
    position = fields.get("start", fields.get("goal"))
    own = pick(fields, "variant", "pegs", "labels", "allowed") | {"disks": disks_of(fields)}
    return json.dumps(own | ({"pegs": len(position)} if position else {}))


def _search_weight(size: str) -> int:
    """Return the weight of an answer's searches, given the JSON of `_puzzle_size_json`.

    A puzzle that is not valid weighs nothing, since it is never graded.
    """
    try:
        puzzle = make_puzzle(**json.loads(size))
    except HanoiError:
        return 0
    most_quick_disks = costs.most_unsettled_disks(puzzle.rules, QUICK)
    if most_quick_disks and puzzle.disks > most_quick_disks:
        return _MOST_SEARCHES_PER_CHUNK
    return 1 if costs.is_slow(puzzle) else 0


def _most_trace_bytes(fields: JsonObject) -> int:
    """Return a generous guess at the bytes of an item's trace, or 0 if it asks for none."""
    if not fields.get("trace"):
        return 0
    answer = fields.get("moves", "")
    moves = len(answer) if isinstance(answer, list) else limits.MAX_TRACED_MOVES
    if isinstance(answer, str):
        moves = len(answer) // len("AC ") + 1
    bytes_per_move = 50 + 4 * (disks_of(fields) or 0)
    return min(moves, limits.MAX_TRACED_MOVES) * bytes_per_move


def _fair_stride(weights: list[float], stride: int) -> int:
    """Halve `stride` until no chunk weighs too much, and return it.

    Other callers get their turn only between chunks, so none may hold many searches. No one weight
    may be over the limit, or no stride would do.
    """
    while any(sum(piece) > _MOST_SEARCHES_PER_CHUNK for piece in _pieces(weights, stride)):
        stride //= 2
    return stride


def _pieces(items: list[T], stride: int) -> Iterator[list[T]]:
    """Cut a list into pieces of `stride` items. The last may be shorter."""
    return (items[begin : begin + stride] for begin in range(0, len(items), stride))


def _split(work: BatchToGrade) -> Submission:
    """Check, weigh and group the items, and cut them into an input of JSON lines per chunk."""
    groups = Groups(work.defaults.get("group_by", ()))
    meta_keys: dict[str, None] = {}  # A set that keeps its order.
    lines = []
    weights, weight_of = [], cache(_search_weight)
    trace_bytes = 0
    for item in work.batch.checked_items():
        fields = _with_defaults(work.defaults, item)
        item_trace_bytes = _most_trace_bytes(fields)
        trace_bytes += item_trace_bytes
        weight = (
            weight_of(_puzzle_size_json(fields)) + item_trace_bytes / _TRACE_BYTES_LIKE_A_SEARCH
        )
        weights.append(min(_MOST_SEARCHES_PER_CHUNK, weight))
        meta_keys |= dict.fromkeys(item.get("meta", ()))
        if len(meta_keys) > _MOST_META_KEYS:
            raise invalid({"items": f"may have at most {_MOST_META_KEYS} different keys in meta"})
        if "group_by" in work.defaults:
            item = {**item, "group": groups.number_of(fields)}
        lines.append(exact_json_bytes(item))
    groups.check_names(list(meta_keys))
    upload_bytes = sum(map(len, lines))
    items_that_fit = _UPLOAD_BYTES_PER_CHUNK * len(lines) // max(1, upload_bytes)
    stride = max(1, min(_MOST_ITEMS_PER_CHUNK, items_that_fit))
    # The digest is taken before the weights change the stride, so the job's id is free of them.
    digest = hashlib.sha256()
    for piece in _pieces(lines, stride):
        digest.update(b"\n".join(piece))
    stride = _fair_stride(weights, stride)
    inputs = [compress(b"\n".join(piece)) for piece in _pieces(lines, stride)]
    return Submission(
        work.defaults,
        total=len(lines),
        result_bytes=len(lines) * _VERDICT_BYTES + trace_bytes // _TRACE_COMPRESSION,
        layout="even",
        stride=stride,
        total_is_exact=True,
        inputs=inputs,
        upload_digest=digest.hexdigest(),
        facts={"meta_keys": list(meta_keys), "group_keys": groups.keys},
    )


def _with_defaults(defaults: JsonObject, item: JsonObject) -> JsonObject:
    """Return an item's fields, with the job's defaults for those that it lacks.

    An item's own `start` or `source` replaces both of the job's, and so does its `goal` or
    `target`.
    """
    for end in (("start", "source"), ("goal", "target")):
        if pick(item, *end):
            defaults = {name: value for name, value in defaults.items() if name not in end}
    return {**defaults, **item}


def _compute(lease: Lease) -> Chunk:
    """Grade the items of one chunk, and count their outcomes for the job and for each group."""
    counts: Counter[str] = Counter()
    records = []
    first = lease.task.chunk * lease.job.stride
    for index, line in enumerate(decompress(lease.upload).split(b"\n"), first):
        lease.pulse()
        item = json.loads(line)
        fields = _with_defaults(lease.job.request, item)
        verdict, problem = None, item.get("problem")
        try:
            if not problem:
                verdict = (
                    AnswerToGrade.of(fields)
                    .verdict(lease.effort, item.get("peg_numbers", ()))
                    .as_dict()
                )
        except HanoiError as error:
            problem = problem_for(error).body
        if verdict and "is_encoding_guessed" in item:
            verdict["doubts"].insert(
                0, asdict(encoding_doubt(line=2 if "file_lines" in item else 1))
            )
        if verdict and "file_lines" in item:
            _renumber_lines(verdict, item["file_lines"])
        counts.update(counts_of(verdict))
        if "group" in item:
            counts.update(group_counts_of(verdict, item["group"]))
        about = {
            "index": index,
            "id": item.get("id"),
            "disks": disks_of(fields),
            "meta": item.get("meta"),
        }
        records.append({**about, "verdict": verdict, "problem": problem})
    return Chunk(*pack_records(records), dict(counts))


def _renumber_lines(verdict: dict[str, Any], file_lines: list[int]) -> None:
    """Change a verdict's line numbers, in place, to those of the uploaded table.

    The answer was graded as a table of its own rows, whose line n was `file_lines[n - 1]`.
    """
    for about in filter(None, (verdict["error"], *verdict["violations"], *verdict["doubts"])):
        about["line"] = file_lines[min(about["line"], len(file_lines)) - 1]
    verdict["lines"] = [[file_lines[line - 1] for line in span] for span in verdict["lines"]]


def _csv_columns(job: Job) -> Columns:
    """Return the columns of the result as CSV, with one for each key of the items' `meta`."""
    meta = {f"meta.{key}": ("meta", key) for key in job.facts.get("meta_keys", ())}
    return {
        **{name: (name,) for name in ("index", "id", "disks")},
        **meta,
        **{name: ("verdict", name) for name in _VERDICT_COLUMNS},
        **{
            f"error.{name}": ("verdict", "error", name)
            for name in ("move", "line", "code", "detail")
        },
        **{f"problem.{name}": ("problem", name) for name in ("type", "detail")},
        "violation_count": ("verdict", "violation_count"),
        **{f"doubt.{name}": ("verdict", "doubts", name) for name in ("line", "code", "detail")},
    }


def _summarise(job: Job) -> object:
    keys = job.facts.get("group_keys")
    return {**job.counts, "groups": list(group_summaries(keys, job.counts)) if keys else None}


KIND = JobKind(
    VERIFY,
    split=_split,
    compute=_compute,
    read=partial(read_records, _csv_columns),
    summarise=_summarise,
    is_slow_to_split=lambda work: len(work.batch.items) > _MOST_ITEMS_PER_CHUNK,
)
