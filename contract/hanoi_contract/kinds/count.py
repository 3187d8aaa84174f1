"""The `count` job: how many cycle-free solutions have each length."""

from hanoi_contract.kinds.base import JobRequestSchema, KindSchemas
from hanoi_contract.schemas.answer_schema import AnswerSchema, Big, text
from hanoi_contract.schemas.puzzles import EnumerationFields, LengthCountSchema, enumeration_of
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import Enumeration


class CountJob(JobRequestSchema[Enumeration], EnumerationFields):
    """Count cycle-free solutions by length, with more work than a request allows."""

    def work(self, checked: JsonObject) -> Enumeration:
        return enumeration_of(checked)


class CountSummary(AnswerSchema):
    """The sum of a count job's items, as `/v1/solutions/count` describes it."""

    count = Big()
    digits = Big()
    approx = text()
    years = text()


COUNT = KindSchemas(
    "count",
    CountJob,
    example={"variant": "bicolor", "disks": 6, "max_length": 30},
    item=LengthCountSchema,
    summary=CountSummary,
)
