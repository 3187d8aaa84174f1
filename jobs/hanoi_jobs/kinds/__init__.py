"""The kinds of job. A new one is a module and a row here."""

from typing import Any

from hanoi_jobs.kinds import audit, count, distances, moves, solutions, verify
from hanoi_jobs.kinds.base import JobKind

KINDS: dict[str, JobKind[Any]] = {
    "moves": moves.KIND,
    "solutions": solutions.KIND,
    "count": count.KIND,
    "verify": verify.KIND,
    "audit": audit.KIND,
    "distances": distances.KIND,
}
