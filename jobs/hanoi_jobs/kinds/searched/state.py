"""What a searched job knows. It is stored as JSON, and replaced whenever a chunk ends.

The members are stored by name, so a new name changes the stored format.
"""

from dataclasses import dataclass, field

import msgspec

from hanoi_core.serving.diagrams import Tally
from hanoi_jobs.packing import compress, decompress


@dataclass(frozen=True)
class StoredStretch:
    """Successive solutions of the job's result: all those of one length in a stored diagram."""

    first_index: int
    """The index of the first of them in the whole listing."""
    length: int
    diagram_name: str


@dataclass
class JobState:
    """A searched job's progress."""

    tally: Tally
    stretches: list[StoredStretch] = field(default_factory=list)
    """The result so far, in order. The first begins where the job's window does."""
    ready: int = 0
    """The number of solutions in the stretches."""
    stored_parts: dict[str, str] = field(default_factory=dict)
    """The name of each diagram that is stored whole, by a key to its search."""
    stored_bytes: int = 0
    cpu_seconds: float = 0
    length_that_fits: int | None = None
    """The greatest `max_length` that is known to give items, well within the job's limits."""

    @classmethod
    def unpack(cls, data: bytes) -> "JobState":
        return msgspec.json.decode(decompress(data), type=cls)

    def pack(self) -> bytes:
        return compress(msgspec.json.encode(self))
