"""What a searched job knows. It is stored as JSON, and replaced whenever a chunk ends."""

from dataclasses import dataclass, field

import msgspec

from hanoi_core.serving.diagrams import ListingPlace, Part, Tally
from hanoi_jobs.packing import compress, decompress


@dataclass(frozen=True)
class DonePart:
    """A part that some chunk has counted."""

    part: Part
    cpu_seconds: float
    stored_as: str | None = None
    """The name of its diagram, if the job lists any of its solutions."""
    stored_bytes: int = 0


@dataclass(frozen=True)
class Assignment:
    """What one chunk is to do."""

    place: ListingPlace | None
    """The part to count; None to count every length at once, by the frontier search."""


@dataclass
class JobState:
    """The first five members are fixed by the request."""

    shortest: int
    period: int
    min_length: int
    max_length: int
    """It is -1 if no length is wanted."""
    usual_moves: int
    next_chunk: int
    under_way: dict[int, Assignment]
    """By chunk."""
    done: list[DonePart] = field(default_factory=list)
    """In the order of the listing. Lengths are counted side by side, so there may be gaps."""
    has_tried_frontier: bool = False
    cpu_seconds: float = 0

    @classmethod
    def unpack(cls, data: bytes) -> "JobState":
        return msgspec.json.decode(decompress(data), type=cls)

    def pack(self) -> bytes:
        return compress(msgspec.json.encode(self))

    @property
    def wanted_lengths(self) -> range:
        return range(self.min_length, self.max_length + 1)

    def tally(self) -> Tally:
        """The parts before the first gap. They have the same numbers there as in `done`."""
        tally = Tally(range(self.shortest, self.max_length + 1, self.period))
        for done in self.done:
            if done.part.place != tally.next_place:
                break
            tally.add(done.part)
        return tally
