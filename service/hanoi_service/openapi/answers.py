"""The schemas of what the API answers. Tests hold real answers to them."""

from collections.abc import Iterable

from hanoi_core.grading.audit import FINDING_CODES
from hanoi_core.grading.replay import ERROR_CODES
from hanoi_core.rendering.style import FORMATS
from hanoi_core.variants import METHODS, VARIANTS
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.record import STATUSES
from hanoi_service.schemas.fields import POSITION_SCHEMA, JsonSchema

TEXT = {"type": "string"}
_INTEGER = {"type": "integer"}
_FLAG = {"type": "boolean"}
_BIG = {"type": "string", "pattern": "^[0-9]+$"}
_TIME = {"type": "string", "format": "date-time"}


def ref(name: str) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{name}"}


def _object(optional: Iterable[str] = (), /, **members: JsonSchema) -> JsonSchema:
    required = [name for name in members if name not in optional]
    return {"type": "object", "properties": members, **({"required": required} if required else {})}


def _list(items: JsonSchema) -> JsonSchema:
    return {"type": "array", "items": items}


def _enum(names: Iterable[str]) -> JsonSchema:
    return {"type": "string", "enum": list(names)}


def _or_null(schema: JsonSchema) -> JsonSchema:
    return {"anyOf": [schema, {"type": "null"}]}


def _said(schema: JsonSchema, description: str) -> JsonSchema:
    return {**schema, "description": description}


def _page(item: JsonSchema, **more: JsonSchema) -> JsonSchema:
    following = _said(
        _or_null(TEXT), "The next page's URL, relative to the server; null at the end."
    )
    return _object(total=_BIG, offset=_BIG, next=following, items=_list(item), **more)


_POSITION = ref("Position")
# Spelled out, since generators take a bare object for one with no members.
_ANY_OBJECT = {"type": "object", "additionalProperties": True}
_BY_PEGS = {"type": "object", "additionalProperties": _INTEGER}
_COUNTS = ("items", "legal", "solved", "optimal", "problems", "rows", "valid", "distinct")

ANSWERS: dict[str, JsonSchema] = {
    "Position": _said(POSITION_SCHEMA, "Each peg's disks, bottom first. Disk 1 is the smallest.")
    | {"examples": [[[3, 2], [1], []]]},
    "VariantName": _enum(VARIANTS),
    "Method": _enum(METHODS),
    "Format": _enum(FORMATS),
    "Optimality": _enum(["proven", "conjectured", "no"]),
    "Move": _object(
        ("size", "color"), disk=_INTEGER, **{"from": TEXT}, to=TEXT, size=_INTEGER, color=_INTEGER
    )
    | {"examples": [{"disk": 1, "from": "A", "to": "C"}]},
    "Puzzle": _object(
        ("source", "target", "start", "method"),
        variant=ref("VariantName"),
        disks=_INTEGER,
        pegs=_INTEGER,
        labels=_list(TEXT),
        source=_said(TEXT, "Absent unless `start` is a whole tower."),
        target=_said(TEXT, "Absent unless `goal` is the variant's own."),
        start=_POSITION,
        goal=_POSITION,
        method=ref("Method"),
    ),
    "Enumeration": _object(
        ("min_length", "max_length"),
        disks=_INTEGER,
        labels=_list(TEXT),
        source=TEXT,
        target=TEXT,
        min_length=_INTEGER,
        max_length=_INTEGER,
    ),
    "Limits": _object(
        max_disks=_INTEGER,
        disks_multiple_of=_INTEGER,
        min_pegs=_INTEGER,
        max_pegs=_INTEGER,
        max_hint_disks=_said(_BY_PEGS, "By peg count: the most unsettled disks in a request."),
        max_job_disks=_said(_BY_PEGS, "By peg count: the most unsettled disks in a job."),
    ),
    "Variant": _object(
        name=TEXT, rules=TEXT, methods=_list(TEXT), colors=_INTEGER, limits=ref("Limits")
    ),
    "Variants": _object(items=_list(ref("Variant"))),
    "MovePage": _page(
        ref("Move"),
        puzzle=ref("Puzzle"),
        optimality=ref("Optimality"),
        years=_said(TEXT, "At one move a second, such as 5.849e11."),
    ),
    "PositionAnswer": _object(position=_POSITION, step=_BIG, total=_BIG, puzzle=ref("Puzzle")),
    "Option": _object(move=ref("Move"), distance=_said(_BIG, "To the goal, after the move.")),
    "Hint": _object(
        distance=_BIG,
        move=_or_null(ref("Move")),
        options=_list(ref("Option")),
        optimality=ref("Optimality"),
        puzzle=ref("Puzzle"),
    ),
    "DrawnPuzzle": _object(start=_POSITION, goal=_POSITION, distance=_BIG),
    "Puzzles": _object(items=_list(ref("DrawnPuzzle")), seed=TEXT, puzzle=ref("Puzzle")),
    "Solution": _object(number=_BIG, length=_INTEGER, moves=_list(TEXT))
    | {"examples": [{"number": "2", "length": 2, "moves": ["1AB", "1BC"]}]},
    "SolutionPage": _page(ref("Solution"), puzzle=ref("Enumeration")),
    "SolutionSample": _object(
        total=_BIG, seed=TEXT, puzzle=ref("Enumeration"), items=_list(ref("Solution"))
    ),
    "SolutionCount": _object(
        disks=_INTEGER,
        count=_said(_or_null(_BIG), "Null above 12 disks."),
        digits=_BIG,
        approx=TEXT,
        years=_said(TEXT, "At one solution a second."),
    )
    | {
        "examples": [
            {"disks": 3, "count": "1872", "digits": "4", "approx": "1.872e3", "years": "5.936e-5"}
        ]
    },
    "LengthCount": _object(length=_INTEGER, count=_BIG),
    "SolutionLengths": _object(disks=_INTEGER, total=_BIG, items=_list(ref("LengthCount"))),
    "Mistake": _object(
        move=_INTEGER, line=_or_null(_INTEGER), code=_enum(ERROR_CODES), detail=TEXT
    ),
    "Verdict": _object(
        legal=_said(_FLAG, "There is no error."),
        solved=_said(_FLAG, "Legal, and ends on the goal."),
        optimal=_said(_or_null(_FLAG), "Solved in `shortest` moves."),
        cycle_free=_said(_FLAG, "The valid moves visit no position twice."),
        length=_said(_INTEGER, "Moves read."),
        valid_moves=_said(_INTEGER, "Moves before the first error."),
        read_as=_said(_list(TEXT), "The labels that the answer was read with."),
        error=_or_null(ref("Mistake")),
        position=_POSITION,
        remaining=_said(_or_null(_BIG), "From the last legal position to the goal."),
        hint=_or_null(ref("Move")),
        shortest=_or_null(_BIG),
        optimality=_or_null(ref("Optimality")),
        first_detour=_said(_or_null(_INTEGER), "The first valid move on no shortest path."),
        number=_said(_or_null(_BIG), "The answer's place in /v1/solutions."),
        unknown=_said(_list(TEXT), "The fields that are null for want of a longer search."),
    ),
    "GradedItem": _object(
        index=_INTEGER,
        id={"type": ["string", "integer", "null"]},
        verdict=_or_null(ref("Verdict")),
        problem=_or_null(ref("Problem")),
    ),
    "Finding": _object(row=_INTEGER, line=_INTEGER, code=_enum(FINDING_CODES), detail=TEXT),
    "ResultPage": _page({"oneOf": list(map(ref, ("Move", "Solution", "GradedItem", "Finding")))}),
    "JobStatus": _enum(STATUSES),
    "Progress": _said(
        _object(done=_BIG, ready=_said(_BIG, "Leading items that can be read."), total=_BIG),
        "In result items. Until it ends, a search counts the moves known to be needed against an "
        "estimate, and an audit counts lines.",
    ),
    "Summary": _said(
        _object((*_COUNTS, "complete"), **dict.fromkeys(_COUNTS, _INTEGER), complete=_FLAG),
        "A verify job has the first five members, and an audit the rest.",
    ),
    "JobEcho": _said(_ANY_OBJECT, "The request, with its defaults and without uploaded text."),
    "Job": _object(
        id=TEXT,
        kind=_enum(KINDS),
        status=ref("JobStatus"),
        request=ref("JobEcho"),
        progress=ref("Progress"),
        eta_seconds=_or_null({"type": "number"}),
        summary=_or_null(ref("Summary")),
        error=_or_null(ref("Problem")),
        created_at=_TIME,
        expires_at=_said(_TIME, "The result stays at least until then. Each read moves it on."),
        result=TEXT,
    ),
    "JobPage": _page(ref("Job")),
    "FieldError": _object(field=TEXT, detail=TEXT),
    "Problem": _object(
        ("errors", "job", "max_limit", "ready"),
        type=_said(TEXT, "Stable, and ends in the problem's name."),
        title=TEXT,
        status=_INTEGER,
        detail=_said(TEXT, "What to change."),
        errors=_list(ref("FieldError")),
        job=_said(ref("JobRequest"), "With needs-job: the body to post to /v1/jobs."),
        max_limit=_said(_BIG, "With too-large: the largest `limit` that fits."),
        ready=_said(_BIG, "With result-not-ready: how many items can be read."),
    )
    | {
        "examples": [
            {
                "type": "/problems/invalid-request",
                "title": "The request is not valid",
                "status": 422,
                "detail": "disks: must be at most 1000",
                "errors": [{"field": "disks", "detail": "must be at most 1000"}],
            }
        ]
    },
    "Health": _object(status=TEXT, version=TEXT),
    "Readiness": _object(status=TEXT, worker_processes=_BY_PEGS),
}
