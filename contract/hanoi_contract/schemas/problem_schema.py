"""A `Problem`, as it is answered and as jobs store it."""

from hanoi_contract.schemas.answer_schema import (
    ANY_OBJECT,
    DIGITS,
    AnswerSchema,
    Member,
    integer,
    many,
    reference,
    text,
)


class FieldErrorSchema(AnswerSchema):
    """What is wrong with one field."""

    field = text()
    detail = text()


class ProblemSchema(AnswerSchema):
    """An RFC 9457 problem."""

    optional = ("errors", "job", "puzzle", "max_limit", "max_length", "slack", "ready")
    example = {
        "type": "/problems/invalid-request",
        "title": "The request is not valid",
        "status": 422,
        "detail": "disks: must be at most 1000",
        "errors": [{"field": "disks", "detail": "must be at most 1000"}],
    }

    type = text("Stable, and ends in the problem's name.")
    title = text()
    status = integer()
    detail = text("What to change.")
    errors = many(FieldErrorSchema)
    job = Member(reference("JobRequest"), "With needs-job: the body to post to /v1/jobs.")
    puzzle = Member(ANY_OBJECT, "With needs-job: the `puzzle` that the answer would have had.")
    max_limit = Member(DIGITS, "With too-large: the largest `limit` that fits.")
    max_length = integer("With too-large, for an enumeration: a `max_length` that fits.")
    slack = integer("With too-large, for lengths on three pegs: the most `slack` that fits.")
    ready = Member(
        DIGITS, "With result-not-ready, job-failed or job-cancelled: how many items can be read."
    )
