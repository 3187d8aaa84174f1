"""The client for code that is not async."""

import time
from collections.abc import Callable, Generator, Iterator
from itertools import chain
from os import PathLike
from typing import Any, Generic, Self, TypeVar, Unpack, cast, overload

import httpx

from hanoi_client import models, routes
from hanoi_client.flows import READ, Flow, Sleep, as_one_item
from hanoi_client.jobs import BaseJob
from hanoi_client.listings import BaseListing
from hanoi_client.service import Json, OnProgress, Service, job_path
from hanoi_client.sources import Source

T = TypeVar("T")


class _Driver:
    """The doer of what flows ask for."""

    def __init__(self) -> None:
        self.http = httpx.Client()

    def run(self, flow: Flow[T]) -> T:
        ((outcome,),) = self._batches(as_one_item(flow))
        return cast(T, outcome)

    def items(self, flow: Flow[None]) -> Iterator[Any]:
        return chain.from_iterable(self._batches(flow))

    def _batches(self, flow: Flow[None]) -> Generator[list[Any], None, None]:
        response: httpx.Response | None = None
        resume: Callable[[Any], Any] = flow.send
        outcome: object = None
        try:
            while True:
                try:
                    need, resume = resume(outcome), flow.send
                except StopIteration:
                    return
                try:
                    if isinstance(need, httpx.Request):
                        if response:
                            response.close()
                        outcome = response = self.http.send(need, stream=True)
                        received = response.iter_raw()
                    elif need is READ:
                        outcome = next(received, b"")
                    elif isinstance(need, Sleep):
                        time.sleep(need.seconds)
                    else:
                        yield need
                except httpx.TransportError as error:
                    resume, outcome = flow.throw, error
        finally:
            flow.close()
            if response:
                response.close()


class Listing(BaseListing, Generic[T]):
    """A lazy list. A slice is a listing too, and fetches nothing until it is read."""

    def __init__(
        self, driver: _Driver, source: Source, begin: int = 0, limit: int | None = None
    ) -> None:
        super().__init__(source, begin, limit)
        self._driver = driver

    def __iter__(self) -> Iterator[T]:
        return self._driver.items(self._items())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Any:
        return (
            self._sliced(index) if isinstance(index, slice) else self._driver.run(self._item(index))
        )

    def download(
        self,
        path: str | PathLike[str],
        format: models.Format = "text",
        *,
        template: str | None = None,
        header: bool | None = None,
        on_progress: OnProgress | None = None,
    ) -> int:
        """Write the items to a file, which appears only when it is whole. Return their number."""
        style = {"format": format, "template": template, "header": header}
        return self._driver.run(self._download(path, style, on_progress))


class Job(BaseJob):
    """A job, as it stood when it was last heard of."""

    def __init__(self, driver: _Driver, service: Service, state: Json) -> None:
        super().__init__(service, state)
        self._driver = driver

    @property
    def result(self) -> Listing[Any]:
        """The job's items. Reading waits until those that are asked for are ready."""
        return Listing(self._driver, Source.of_job(self._service, self._state))

    def wait(self, timeout: float | None = None, on_progress: OnProgress | None = None) -> Self:
        """Return the job once it has succeeded. Raise `Problem` if it ends otherwise."""
        self._driver.run(self._service.wait(self._state, timeout, on_progress))
        return self

    def cancel(self) -> Self:
        self._driver.run(routes.cancel(self._service, self._state))
        return self

    def delete(self) -> None:
        self._driver.run(routes.delete(self._service, self._state))


class Client:
    """A client of one service. Its methods take the API's fields, and give the API's answers.

    - `url` and `key` default to `HANOI_URL` and `HANOI_KEY`.
    - With `run_jobs` false, a `needs-job` is raised and its job is not run.
    - `retry_seconds` bounds the retries since the last progress.
    - `on_progress` is told of every wait and download that has no callback of its own.
    """

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        run_jobs: bool = True,
        retry_seconds: float = 30,
        on_progress: OnProgress | None = None,
    ) -> None:
        self._service = Service.at(url, key, run_jobs, retry_seconds, on_progress)
        self._driver = _Driver()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.http.close()

    def _run(self, route: Callable[..., Flow[T]], *arguments: Any) -> T:
        return self._driver.run(route(self._service, *arguments))

    def moves(self, **fields: Unpack[models.MovesRequest]) -> Listing[models.Move]:
        return Listing(self._driver, *self._run(routes.listing, "/v1/moves", fields))

    def solutions(self, **fields: Unpack[models.SolutionsRequest]) -> Listing[models.Solution]:
        return Listing(self._driver, *self._run(routes.listing, "/v1/solutions", fields))

    def lengths(self, **fields: Unpack[models.CountRequest]) -> Listing[models.LengthCount]:
        return Listing(self._driver, *self._run(routes.listing, "/v1/solutions/lengths", fields))

    def distances(self, **fields: Unpack[models.MovesRequest]) -> Listing[models.DistanceCount]:
        return Listing(self._driver, *self._run(routes.listing, "/v1/distances", fields))

    def count(self, **fields: Unpack[models.CountRequest]) -> models.SolutionCount:
        return cast(models.SolutionCount, self._run(routes.count, fields))

    def sample(self, **fields: Unpack[models.SampleRequest]) -> models.SolutionSample:
        return cast(models.SolutionSample, self._run(routes.sample, fields))

    def hint(self, **fields: Unpack[models.PuzzleRequest]) -> models.Hint:
        return cast(models.Hint, self._run(routes.hint, fields))

    def position(self, **fields: Unpack[models.PositionRequest]) -> models.PositionAnswer:
        return cast(models.PositionAnswer, self._run(routes.position, fields))

    def puzzles(self, **fields: Unpack[models.PuzzlesRequest]) -> models.Puzzles:
        return cast(models.Puzzles, self._run(Service.call, "POST", "/v1/puzzles", fields))

    def verify(self, **fields: Unpack[models.VerifyRequest]) -> models.Verdict:
        return cast(models.Verdict, self._run(Service.call, "POST", "/v1/verify", fields))

    def submit(self, **fields: Unpack[models.JobRequest]) -> Job:
        return self._job(self._run(Service.call, "POST", "/v1/jobs", fields))

    def job(self, id: str) -> Job:
        return self._job(self._run(Service.call, "GET", job_path(id), {}))

    def jobs(self, **fields: Unpack[models.JobFilter]) -> list[Job]:
        """Return the caller's jobs, the newest first."""
        return list(map(self._job, self._run(routes.jobs, fields)))

    def _job(self, state: Json) -> Job:
        return Job(self._driver, self._service, state)

    def events(self, after: str = "now", tag: str | None = None) -> Iterator[models.Event]:
        """Follow the ends of jobs for ever, from this call or after a cursor."""
        after = self._run(routes.cursor, after)
        return self._driver.items(routes.events(self._service, after, tag))
