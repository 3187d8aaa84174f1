"""The verdict on one answer."""

from hanoi_contract.schemas.grading import AnswerToGrade, VerdictSchema, VerifyRequest
from hanoi_core import Verdict
from hanoi_service.http.context import RequestContext
from hanoi_service.http.operations import Operation, Routes

routes = Routes("grading", "Judge an answer, however it is written.")

_QUICK_BODY_BYTES = 20_000


@routes.add(
    Operation(
        "/v1/verify",
        VerifyRequest,
        VerdictSchema,
        method="POST",
        example={"disks": 2, "labels": ["A", "B", "C"], "moves": "A->B, A->C, B->A, A->C"},
    )
)
def verify_answer(context: RequestContext, answer: AnswerToGrade) -> Verdict:
    """Grade an answer.

    A wrong or unreadable answer is a 200 with a verdict. To send the answer as a file, use any
    other content type and put the other fields in the query.
    """
    context.queue_if_slow(answer.puzzle)
    if context.body_bytes > _QUICK_BODY_BYTES or answer.options.get("trace"):
        context.queue_for_slow_work()
    return answer.verdict()
