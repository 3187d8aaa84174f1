"""The work of each kind of job. `hanoi_contract.kinds` has their schemas."""

from typing import Any

from hanoi_jobs.kinds import audit, count, distances, moves, solutions, verify
from hanoi_jobs.kinds.base import JobKind

_MODULES = [moves, solutions, count, verify, audit, distances]
KINDS: dict[str, JobKind[Any]] = {module.KIND.schemas.name: module.KIND for module in _MODULES}
