"""A `Problem`, as it is answered and as jobs store it."""

from hanoi_jobs.schemas.answer_schema import AnswerSchema, Member, integer, many, reference, text


class FieldErrorSchema(AnswerSchema):
    """What is wrong with one field."""

    field = text()
    detail = text()


class ProblemSchema(AnswerSchema):
    """An RFC 9457 problem."""

    optional = ("errors", "job", "max_limit", "max_length", "ready")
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
    max_limit = text("With too-large: the largest `limit` that fits, in digits.")
    max_length = integer("With too-large, for an enumeration: a `max_length` that fits.")
    ready = text(
        "With result-not-ready, job-failed or job-cancelled: how many items can be read, in digits."
    )
