"""The requests and answers of the API.

Written by clients/generate_types.py from openapi.yaml. Do not edit.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, Required, TypedDict

BIG_INTEGERS = frozenset(
    [
        "count",
        "digits",
        "distance",
        "done",
        "farthest",
        "max_length",
        "max_limit",
        "min_length",
        "number",
        "offset",
        "positions",
        "ready",
        "remaining",
        "shortest",
        "slack",
        "step",
        "total",
    ]
)
FREE_FORM = frozenset(
    [
        "effective_rules",
        "job",
        "key",
        "max_hint_disks",
        "max_job_disks",
        "meta",
        "request",
        "worker_processes",
    ]
)
VariantName = Literal["classic", "bicolor", "tricolor", "cyclic", "linear", "star"]
Position = list[list[int]]
Method = Literal["shortest", "recursive", "longest"]


class Rules(TypedDict):
    allowed: list[list[str]]
    colors: int


class Puzzle(TypedDict):
    variant: VariantName
    disks: int
    pegs: int
    labels: list[str]
    color_names: NotRequired[list[str]]
    allowed: NotRequired[list[list[str]]]
    source: NotRequired[str]
    target: NotRequired[str]
    start: NotRequired[Position]
    goal: Position
    method: NotRequired[Method]
    effective_rules: Rules


Optimality = Literal["proven", "conjectured", "no"]
Move = TypedDict(
    "Move",
    {
        "disk": int,
        "from": str,
        "to": str,
        "size": NotRequired[int],
        "color": NotRequired[int],
        "color_name": NotRequired[str],
    },
)


class PositionAnswer(TypedDict):
    position: Position
    step: int
    total: int
    puzzle: Puzzle


class Option(TypedDict):
    move: Move
    distance: int | None
    position: Position


class Hint(TypedDict):
    distance: int
    move: Move | None
    options: list[Option]
    optimality: Optimality
    puzzle: Puzzle


class DrawnPuzzle(TypedDict):
    start: Position
    goal: Position
    distance: int
    moves: NotRequired[list[Move]]


class Puzzles(TypedDict):
    items: list[DrawnPuzzle]
    distinct: int
    seed: str
    puzzle: Puzzle


class DistanceCount(TypedDict):
    distance: int
    count: int


class Enumeration(TypedDict):
    variant: VariantName
    disks: int
    pegs: int
    labels: list[str]
    color_names: NotRequired[list[str]]
    allowed: NotRequired[list[list[str]]]
    source: NotRequired[str]
    target: NotRequired[str]
    start: NotRequired[Position]
    goal: Position
    method: NotRequired[Method]
    effective_rules: Rules
    min_length: NotRequired[int]
    max_length: NotRequired[int]
    slack: NotRequired[int]


class Solution(TypedDict):
    number: int
    length: int
    moves: list[str]


class SolutionCount(TypedDict):
    disks: int
    count: int | None
    digits: int
    approx: str
    years: str
    puzzle: Enumeration


class LengthCount(TypedDict):
    length: int
    count: int


class SolutionLengths(TypedDict):
    disks: int
    total: int
    items: list[LengthCount]
    puzzle: Enumeration


class SolutionSample(TypedDict):
    total: int
    seed: str
    puzzle: Enumeration
    items: list[Solution]


class Mistake(TypedDict):
    move: int
    line: int | None
    code: Literal[
        "unreadable",
        "unknown_peg",
        "unknown_disk",
        "same_peg",
        "empty_peg",
        "not_on_top",
        "larger_on_smaller",
        "forbidden_direction",
    ]
    detail: str


class Doubt(TypedDict):
    line: int
    code: Literal[
        "which_moves",
        "line_left_out",
        "retracted",
        "unknown_words",
        "disk_numbers",
        "which_part",
        "repeated_moves",
        "unreadable",
        "not_read",
        "encoding",
    ]
    detail: str


class TracedMove(TypedDict):
    move: int
    position: Position
    distance: int | None


class Verdict(TypedDict):
    legal: bool
    solved: bool
    optimal: bool | None
    cycle_free: bool
    length: int
    valid_moves: int
    read_as: list[str]
    error: Mistake | None
    position: Position
    remaining: int | None
    hint: Move | None
    shortest: int | None
    optimality: Optimality | None
    first_detour: int | None
    number: int | None
    unknown: list[str]
    lines: list[list[int]] | None
    truncated: bool
    score: float | None
    first_wrong_position: int | None
    doubts: NotRequired[list[Doubt]]
    violations: NotRequired[list[Mistake]]
    violation_count: NotRequired[int]
    trace: NotRequired[list[TracedMove]]


JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]
JobEcho = dict[str, Any]


class Progress(TypedDict):
    done: int
    ready: int
    total: int


class FieldError(TypedDict):
    field: str
    detail: str


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: str
    errors: NotRequired[list[FieldError]]
    job: NotRequired[JobRequest]
    puzzle: NotRequired[dict[str, Any]]
    max_limit: NotRequired[int]
    max_length: NotRequired[int]
    slack: NotRequired[int]
    ready: NotRequired[int]


class Job(TypedDict):
    id: str
    kind: Literal["moves", "solutions", "count", "verify", "audit", "distances"]
    status: JobStatus
    request: JobEcho
    progress: Progress
    total_is_exact: bool
    eta_seconds: float | None
    summary: Summary | None
    error: Problem | None
    created_at: str
    started_at: str | None
    finished_at: str | None
    expires_at: str
    result: str


EventType = Literal["job.succeeded", "job.failed", "job.cancelled"]


class Event(TypedDict):
    cursor: str
    type: EventType
    job_id: str
    kind: Literal["moves", "solutions", "count", "verify", "audit", "distances"]
    tag: str | None
    at: str


class GradedItem(TypedDict):
    index: int
    id: str | int | None
    disks: int | None
    meta: dict[str, Any] | None
    verdict: Verdict | None
    problem: Problem | None


class Finding(TypedDict):
    row: int
    line: int
    code: Literal["illegal", "unfinished", "cyclic", "repeated", "misnumbered"]
    detail: str


class Group(TypedDict):
    items: int
    legal: int
    solved: int
    optimal: int
    problems: int
    doubtful: int
    key: dict[str, Any]
    truncated: int
    score: float | None


class Summary(TypedDict):
    count: NotRequired[int]
    digits: NotRequired[int]
    approx: NotRequired[str]
    years: NotRequired[str]
    items: NotRequired[int]
    legal: NotRequired[int]
    solved: NotRequired[int]
    optimal: NotRequired[int]
    problems: NotRequired[int]
    doubtful: NotRequired[int]
    groups: NotRequired[list[Group]]
    rows: NotRequired[int]
    valid: NotRequired[int]
    distinct: NotRequired[int]
    complete: NotRequired[bool | None]
    unchecked_numbers: NotRequired[int]
    positions: NotRequired[int]
    farthest: NotRequired[int]
    example: NotRequired[Position]
    mean: NotRequired[str]


Format = Literal["json", "text", "ndjson", "csv"]


class MovesRequest(TypedDict, total=False):
    template: str | None
    offset: int | None
    limit: int | None
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None


class PositionRequest(TypedDict, total=False):
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None
    step: int | None
    number: int | None
    moves: str | Sequence[str] | None


class PuzzleRequest(TypedDict, total=False):
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None


class PuzzlesRequest(TypedDict, total=False):
    seed: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    distance: int | None
    min_distance: int | None
    max_distance: int | None
    count: int | None
    solution: bool | None


class SolutionsRequest(TypedDict, total=False):
    template: str | None
    offset: int | None
    limit: int | None
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None
    min_length: int | None
    max_length: int | None
    slack: int | None


class CountRequest(TypedDict, total=False):
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None
    min_length: int | None
    max_length: int | None
    slack: int | None


class SampleRequest(TypedDict, total=False):
    template: str | None
    seed: str | int | None
    count: int | None
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None
    min_length: int | None
    max_length: int | None
    slack: int | None


class VerifyRequest(TypedDict, total=False):
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None
    template: str | None
    charset: str | None
    extract: bool | None
    disk_numbers: Literal["smallest_1", "smallest_0", "largest_1", "largest_0"] | None
    on_illegal: Literal["stop", "skip"] | None
    trace: bool | None
    moves: Required[str | Sequence[Any] | dict[str, Any]]


class JobRequest(TypedDict, total=False):
    offset: int | None
    limit: int | None
    source: str | int | None
    target: str | int | None
    variant: VariantName | None
    disks: int | None
    pegs: int | None
    labels: Sequence[str | int] | str | None
    color_names: Sequence[str | int] | str | None
    allowed: Sequence[Sequence[str | int]] | str | None
    goal: Sequence[Sequence[int]] | str | None
    effective_rules: dict[str, Any] | str | None
    start: Sequence[Sequence[int]] | str | None
    method: Method | None
    kind: Required[Literal["moves", "solutions", "count", "verify", "audit", "distances"]]
    tag: str | int | None
    min_length: int | None
    max_length: int | None
    slack: int | None
    template: str | None
    charset: str | None
    extract: bool | None
    disk_numbers: Literal["smallest_1", "smallest_0", "largest_1", "largest_0"] | None
    on_illegal: Literal["stop", "skip"] | None
    trace: bool | None
    items: Sequence[Any] | str
    group_by: Sequence[str] | str | None
    split_by: Sequence[str] | str | None
    listing: str


class JobFilter(TypedDict, total=False):
    status: JobStatus
    kind: Literal["moves", "solutions", "count", "verify", "audit", "distances"]
    tag: str
