"""What a searched job knows. It is stored as JSON, and replaced whenever a chunk ends.

The members are stored by name, so a new name changes the stored format. The package's docstring
defines listing, part, place, tally, band and frontier search.
"""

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
    """The place of the part to count; None to count every length by the frontier search."""
    is_band: bool = False
    """Whether to count from there through `JobState.band_end`, and not just the one part."""
    is_for_header: bool = False
    """Whether the job's window is complete, so that only the listing's total is still wanted."""


@dataclass
class JobState:
    """A searched job's progress. The first five members are fixed by the request."""

    shortest: int
    """The length of the shortest solution, at which counting begins."""
    period: int
    """The difference between one possible length and the next."""
    min_length: int
    max_length: int
    """The longest length that is wanted, or -1 if none is."""
    usual_moves: int
    """The length by which pages of solutions are sized."""
    next_chunk: int
    """The number that the next new chunk will have."""
    under_way: dict[int, Assignment]
    """The assignment of each chunk that has not ended, by the chunk's number."""
    done: list[DonePart] = field(default_factory=list)
    """The counted parts in listing order. Lengths are counted side by side, so gaps occur."""
    has_tried_frontier: bool = False
    cpu_seconds: float = 0
    band_end: int = 0
    """The last length of the latest band."""
    has_found_the_window: bool = False
    """Whether a band has shown that the window begins in the length that the tally has reached."""
    matches: int | None = None
    """The number of all solutions that pass the filter, if it is known apart from the tally."""

    @classmethod
    def unpack(cls, data: bytes) -> "JobState":
        return msgspec.json.decode(decompress(data), type=cls)

    def pack(self) -> bytes:
        return compress(msgspec.json.encode(self))

    @property
    def wanted_lengths(self) -> range:
        return range(self.min_length, self.max_length + 1)

    @property
    def stored_bytes(self) -> int:
        return sum(done.stored_bytes for done in self.done)

    @property
    def seconds_per_step(self) -> float:
        steps = sum(done.part.steps for done in self.done)
        return sum(done.cpu_seconds for done in self.done) / max(1, steps)

    def tally(self) -> Tally:
        """Return a new tally of the parts before the first gap, numbered as they are in `done`."""
        tally = Tally(range(self.shortest, self.max_length + 1, self.period))
        for done in self.done:
            if done.part.place != tally.next_place:
                break
            tally.add(done.part)
        return tally
