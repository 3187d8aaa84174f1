"""The states of a job. The store's Lua scripts spell the same names."""

from enum import StrEnum, auto


class JobStatus(StrEnum):
    QUEUED = auto()
    RUNNING = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    CANCELLED = auto()

    @property
    def is_live(self) -> bool:
        """Whether the job has yet to end."""
        return self in (JobStatus.QUEUED, JobStatus.RUNNING)


STATUS_NAMES = tuple(status.value for status in JobStatus)
