"""The answers to probes."""

from hanoi_contract.schemas.answer_schema import AnswerSchema, Member, text


class HealthSchema(AnswerSchema):
    """The API is alive."""

    status = text()
    version = text()


class ReadinessSchema(AnswerSchema):
    """Jobs will run."""

    status = text()
    worker_processes = Member({"type": "object", "additionalProperties": {"type": "integer"}})
