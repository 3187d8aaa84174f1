"""The client for asyncio, with the names of `synchronous.py`."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing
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
        self.http = httpx.AsyncClient()

    async def run(self, flow: Flow[T]) -> T:
        ((outcome,),) = [batch async for batch in self._batches(as_one_item(flow))]
        return cast(T, outcome)

    async def items(self, flow: Flow[None]) -> AsyncIterator[Any]:
        async with aclosing(self._batches(flow)) as batches:
            async for batch in batches:
                for item in batch:
                    yield item

    async def _batches(self, flow: Flow[None]) -> AsyncGenerator[list[Any], None]:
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
                            await response.aclose()
                        outcome = response = await self.http.send(need, stream=True)
                        received = response.aiter_raw()
                    elif need is READ:
                        outcome = await anext(received, b"")
                    elif isinstance(need, Sleep):
                        await asyncio.sleep(need.seconds)
                    else:
                        yield need
                except httpx.TransportError as error:
                    resume, outcome = flow.throw, error
        finally:
            flow.close()
            if response:
                await response.aclose()


class AsyncListing(BaseListing, Generic[T]):
    """A lazy list. A slice is a listing too, and fetches nothing until it is read."""

    def __init__(
        self, driver: _Driver, source: Source, begin: int = 0, limit: int | None = None
    ) -> None:
        super().__init__(source, begin, limit)
        self._driver = driver

    def __aiter__(self) -> AsyncIterator[T]:
        return self._driver.items(self._items())

    @overload
    def __getitem__(self, index: int) -> Awaitable[T]: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Any:
        return (
            self._sliced(index) if isinstance(index, slice) else self._driver.run(self._item(index))
        )

    async def download(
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
        return await self._driver.run(self._download(path, style, on_progress))


class AsyncJob(BaseJob):
    """A job, as it stood when it was last heard of."""

    def __init__(self, driver: _Driver, service: Service, state: Json) -> None:
        super().__init__(service, state)
        self._driver = driver

    @property
    def result(self) -> AsyncListing[Any]:
        """The job's items. Reading waits until those that are asked for are ready."""
        return AsyncListing(self._driver, Source.of_job(self._service, self._state))

    async def wait(
        self, timeout: float | None = None, on_progress: OnProgress | None = None
    ) -> Self:
        """Return the job once it has succeeded. Raise `Problem` if it ends otherwise."""
        await self._driver.run(self._service.wait(self._state, timeout, on_progress))
        return self

    async def cancel(self) -> Self:
        await self._driver.run(routes.cancel(self._service, self._state))
        return self

    async def delete(self) -> None:
        await self._driver.run(routes.delete(self._service, self._state))


class AsyncClient:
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

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._driver.http.aclose()

    async def _run(self, route: Callable[..., Flow[T]], *arguments: Any) -> T:
        return await self._driver.run(route(self._service, *arguments))

    async def moves(self, **fields: Unpack[models.MovesRequest]) -> AsyncListing[models.Move]:
        return AsyncListing(self._driver, *await self._run(routes.listing, "/v1/moves", fields))

    async def solutions(
        self, **fields: Unpack[models.SolutionsRequest]
    ) -> AsyncListing[models.Solution]:
        return AsyncListing(self._driver, *await self._run(routes.listing, "/v1/solutions", fields))

    async def lengths(
        self, **fields: Unpack[models.CountRequest]
    ) -> AsyncListing[models.LengthCount]:
        return AsyncListing(
            self._driver, *await self._run(routes.listing, "/v1/solutions/lengths", fields)
        )

    async def distances(
        self, **fields: Unpack[models.MovesRequest]
    ) -> AsyncListing[models.DistanceCount]:
        return AsyncListing(self._driver, *await self._run(routes.listing, "/v1/distances", fields))

    async def count(self, **fields: Unpack[models.CountRequest]) -> models.SolutionCount:
        return cast(models.SolutionCount, await self._run(routes.count, fields))

    async def sample(self, **fields: Unpack[models.SampleRequest]) -> models.SolutionSample:
        return cast(models.SolutionSample, await self._run(routes.sample, fields))

    async def hint(self, **fields: Unpack[models.PuzzleRequest]) -> models.Hint:
        return cast(models.Hint, await self._run(routes.hint, fields))

    async def position(self, **fields: Unpack[models.PositionRequest]) -> models.PositionAnswer:
        return cast(models.PositionAnswer, await self._run(routes.position, fields))

    async def puzzles(self, **fields: Unpack[models.PuzzlesRequest]) -> models.Puzzles:
        return cast(models.Puzzles, await self._run(Service.call, "POST", "/v1/puzzles", fields))

    async def verify(self, **fields: Unpack[models.VerifyRequest]) -> models.Verdict:
        return cast(models.Verdict, await self._run(Service.call, "POST", "/v1/verify", fields))

    async def submit(self, **fields: Unpack[models.JobRequest]) -> AsyncJob:
        return self._job(await self._run(Service.call, "POST", "/v1/jobs", fields))

    async def job(self, id: str) -> AsyncJob:
        return self._job(await self._run(Service.call, "GET", job_path(id), {}))

    async def jobs(self, **fields: Unpack[models.JobFilter]) -> list[AsyncJob]:
        """Return the caller's jobs, the newest first."""
        return list(map(self._job, await self._run(routes.jobs, fields)))

    def _job(self, state: Json) -> AsyncJob:
        return AsyncJob(self._driver, self._service, state)

    def events(self, after: str = "now", tag: str | None = None) -> AsyncIterator[models.Event]:
        """Follow the ends of jobs for ever, from the first wait for one or after a cursor."""
        return self._driver.items(routes.events(self._service, after, tag))
