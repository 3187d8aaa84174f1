"""The `audit` job: a check of a listing of solutions."""

from dataclasses import dataclass

from hanoi_contract.kinds.base import JobRequestSchema, KindSchemas
from hanoi_contract.schemas.answer_schema import AnswerSchema, flag, integer, one_of, text
from hanoi_contract.schemas.puzzles import EnumerationFields, listable_of
from hanoi_contract.schemas.request_fields import Charset, Upload
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import Enumeration
from hanoi_core.serving import choices


@dataclass(frozen=True)
class ListingToAudit:
    """A listing's text, and the enumeration that it claims to list."""

    enumeration: Enumeration
    listing: str


class AuditJob(JobRequestSchema[ListingToAudit], EnumerationFields):
    """Check that a listing's solutions are all correct and all different."""

    listing = Upload("The rows, as text.", {"type": "string"}, str)
    charset = Charset()

    def work(self, checked: JsonObject) -> ListingToAudit:
        return ListingToAudit(listable_of(checked), checked["listing"])


class FindingSchema(AnswerSchema):
    """What is wrong with one row of a listing."""

    row = integer()
    line = integer()
    code = one_of(choices.FINDING_CODES)
    detail = text()


class AuditSummary(AnswerSchema):
    """The counts of an audit."""

    optional = ("unchecked_numbers",)

    rows = integer()
    valid = integer()
    distinct = integer()
    complete = flag("Null if finding that out would take too long a search.", allow_none=True)
    unchecked_numbers = integer("Rows whose numbers would take too long a search to check.")


AUDIT = KindSchemas(
    "audit",
    AuditJob,
    example={"disks": 1, "listing": "1 1AC\n2 1AB 1BC"},
    item=FindingSchema,
    summary=AuditSummary,
)
