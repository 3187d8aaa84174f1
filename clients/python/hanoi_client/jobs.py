"""What a job shows, apart from the I/O."""

from typing import cast

from hanoi_client import models
from hanoi_client.service import Json, Service


class BaseJob:
    """A job, as it stood when it was last heard of."""

    def __init__(self, service: Service, state: Json) -> None:
        self._service, self._state = service, state

    def __repr__(self) -> str:
        return f"<{self.state['kind']} job {self.id}: {self.status}>"

    @property
    def state(self) -> models.Job:
        """The whole job, as the API gives it."""
        return cast(models.Job, self._state)

    @property
    def id(self) -> str:
        return self.state["id"]

    @property
    def status(self) -> models.JobStatus:
        return self.state["status"]

    @property
    def progress(self) -> models.Progress:
        return self.state["progress"]

    @property
    def summary(self) -> models.Summary | None:
        """What the result adds up to, once a job of a kind that has a summary has succeeded."""
        return self.state["summary"]
