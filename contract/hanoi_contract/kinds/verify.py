"""The `verify` job: verdicts on many answers."""

from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_contract.kinds.base import JobRequestSchema, KindSchemas
from hanoi_contract.schemas.answer_schema import ANY_OBJECT, AnswerSchema, Member, integer, many
from hanoi_contract.schemas.grading import GRADING_OPTIONS, ReadingFields, VerdictSchema
from hanoi_contract.schemas.problem_schema import ProblemSchema
from hanoi_contract.schemas.puzzles import PUZZLE_FIELDS
from hanoi_contract.schemas.request_fields import Names
from hanoi_contract.schemas.request_schema import JsonObject, pick
from hanoi_contract.uploads.batches import AnswerBatch, Items, batch_of


@dataclass(frozen=True)
class BatchToGrade:
    """Answers, and the fields that hold for each unless it has its own."""

    defaults: JsonObject
    batch: AnswerBatch


class VerifyJob(JobRequestSchema[BatchToGrade], ReadingFields):
    """Grade many answers."""

    items = Items(
        "Up to 100,000 verify bodies, each with an optional `id` and `meta`, a flat object of up "
        "to 1 KB. The job's other fields are their defaults. An item of the wrong shape gets a "
        "problem in place of a verdict."
    )
    group_by = Names(
        "For `summary.groups`: any of `disks`, `variant` and the keys of `meta`.", most=8
    )
    split_by = Names(
        "Makes `items` one table with a move in each row. Rows that agree in these columns are "
        "one answer, with their values as its `meta`.",
        most=8,
    )

    def work(self, checked: JsonObject) -> BatchToGrade:
        defaults = pick(checked, *PUZZLE_FIELDS, *GRADING_OPTIONS, "group_by", "split_by")
        split_by = checked.get("split_by", ())
        return BatchToGrade(defaults, batch_of(checked["items"], split_by, self.input_limits))


class GradedItemSchema(AnswerSchema):
    """One answer's verdict, or the problem that kept it from having one."""

    index = integer()
    id = Member({"type": ["string", "integer", "null"]})
    disks = integer(allow_none=True)
    meta = Member(ANY_OBJECT, allow_none=True)
    verdict = Nested(VerdictSchema, allow_none=True)
    problem = Nested(ProblemSchema, allow_none=True)


class _Counts(AnswerSchema):
    """The counts that a whole job and each of its groups have."""

    items = integer(dump_default=0)
    legal = integer(dump_default=0)
    solved = integer(dump_default=0)
    optimal = integer(dump_default=0)
    problems = integer(dump_default=0)
    doubtful = integer("Items whose verdict has `doubts`.", dump_default=0)


class GroupSchema(_Counts):
    """The items that have the same values for a job's `group_by`."""

    key = Member(ANY_OBJECT, "Those values, by name.")
    truncated = integer()
    score = Member({"type": "number"}, "The mean of the items that have one.", allow_none=True)


class VerifySummary(_Counts):
    """The counts of a verify job."""

    optional = ("groups",)

    groups = many(GroupSchema)


VERIFY = KindSchemas(
    "verify",
    VerifyJob,
    example={"disks": 1, "items": [{"id": "first", "moves": "A->C"}]},
    item=GradedItemSchema,
    summary=VerifySummary,
)
