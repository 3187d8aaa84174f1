"""The verdict on one answer."""

from typing import Any

from hanoi_jobs.fields import Fields, puzzle_of, verdict_of
from hanoi_service.http.call import Call
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.schemas.requests import VerifyRequest

routes = Routes("grading", "Judge an answer, however it is written.")

_QUICK_ANSWER = 20_000


@routes.add(
    Operation(
        "/v1/verify",
        VerifyRequest,
        "Verdict",
        "POST",
        upload="moves",
        example={"disks": 2, "labels": ["A", "B", "C"], "moves": "A->B, A->C, B->A, A->C"},
    )
)
def verify_answer(call: Call, fields: Fields) -> dict[str, Any]:
    """Grade an answer.

    A wrong or unreadable answer is a 200 with a verdict. To send the answer as a file, use any
    other content type and put the other fields in the query.
    """
    call.take_turn_for(puzzle_of(fields))
    if len(fields["moves"]) > _QUICK_ANSWER:
        call.take_turn()
    return verdict_of(fields).as_dict()
