"""The schemas of each kind of job. `hanoi_jobs.kinds` does their work."""

from typing import Any

from hanoi_contract.kinds.audit import AUDIT
from hanoi_contract.kinds.base import KindSchemas
from hanoi_contract.kinds.count import COUNT
from hanoi_contract.kinds.distances import DISTANCES
from hanoi_contract.kinds.moves import MOVES
from hanoi_contract.kinds.solutions import SOLUTIONS
from hanoi_contract.kinds.verify import VERIFY

_ALL: list[KindSchemas[Any]] = [MOVES, SOLUTIONS, COUNT, VERIFY, AUDIT, DISTANCES]
JOB_SCHEMAS = {kind.name: kind for kind in _ALL}
