"""What the API asks of the job store. Every call is confined to one caller's jobs."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from hanoi_contract.job_status import JobStatus
from hanoi_contract.problems import Problem
from hanoi_contract.schemas.events import Cursor
from hanoi_contract.schemas.jobs import JobFilter
from hanoi_jobs.census import Census, take_census
from hanoi_jobs.connection import Connection, StoreFull
from hanoi_jobs.events import EventPage, end_of_feed, read_events
from hanoi_jobs.news import News
from hanoi_jobs.record import Job, Submission
from hanoi_jobs.settings import Settings

_RECORD_BYTES = 2048
_LAST_OFFSET = 1 << 31
_JOBS_PER_SCAN = 1000


class Listing(NamedTuple):
    """A caller's jobs that pass a filter: how many there are, and a way to read them."""

    total: int
    window: Callable[[int, int], list[Job]]
    """A function that reads the jobs of one window, given its offset and count."""


class JobStore:
    """The jobs in Redis, as the API sees them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connection = Connection(settings)
        self.news = News(self._connection)

    def submit(self, caller: str, submission: Submission) -> tuple[Job, bool]:
        """Make the job, or find an equal one. Return it, and whether it is new.

        When this returns the job is on disk, and on the replicas.
        """
        job, is_new = self._save(caller, submission)
        # A job that was there already may be one whose first submit timed out on the replicas.
        self._connection.wait_for_replicas(job.id)
        return job, is_new

    def _save(self, caller: str, submission: Submission) -> tuple[Job, bool]:
        request, facts = json.dumps(submission.request), json.dumps(submission.facts)
        overhead = _RECORD_BYTES + len(request) + len(facts)
        needed = overhead + sum(map(len, submission.inputs))
        self._connection.check_disk(spare_bytes=needed)
        capacity = self._connection.capacity()
        share = capacity // 2 if self._settings.has_many_callers else capacity
        bytes_allowed = min(share, self._settings.max_job_bytes) - needed
        _check_size(submission, bytes_allowed)
        try:
            outcome, *made = self._connection.run(
                "submit",
                *submission.inputs,
                id=submission.job_id(caller),
                caller=caller,
                request=request,
                facts=facts,
                kind=submission.request["kind"],
                tag=json.dumps(submission.request.get("tag")),
                layout=submission.layout,
                total_is_exact=submission.total_is_exact,
                lane=submission.lane,
                total=str(submission.total),
                stride=submission.stride,
                chunks=submission.chunks,
                overhead=overhead,
                reserve=needed + submission.result_bytes,
                capacity=capacity,
                share=share,
                bytes_allowed=bytes_allowed,
                is_replicated=self._settings.redis_replicas > 0,
                max_live=self._settings.max_live_jobs,
            )
        except StoreFull:
            # A Redis that is out of memory refuses the script, even if the job is there already.
            row = self._connection.run("read", id=submission.job_id(caller), caller=caller)
            job = Job.from_row(row) if row else None
            if job and (job.status.is_live or job.status is JobStatus.SUCCEEDED):
                return job, False
            raise
        if outcome == b"store-full":
            raise StoreFull
        if outcome == b"too-many-jobs":
            most = self._settings.max_live_jobs
            detail = f"at most {most} jobs may be queued or running; wait for one, or cancel one"
            raise Problem("too-many-jobs", detail, 2)
        return Job.from_row(made[0]), outcome == b"created"

    def get(self, caller: str, job_id: str) -> Job:
        return Job.from_row(self._run_on_own_job("read", caller, job_id))

    def data(self, caller: str, job_id: str, names: Sequence[str]) -> list[bytes]:
        """Return the job's stored data with these names, or raise `not-found` if any is gone."""
        found = self._run_on_own_job("read", caller, job_id, names=names)
        if None in found:
            raise Problem("not-found", "the job's result has just been removed; submit it again")
        return list(found)

    def cancel(self, caller: str, job_id: str, remove: bool = False) -> Job:
        """Cancel the job if it is live, and return it. With `remove`, delete it too."""
        return Job.from_row(self._run_on_own_job("stop", caller, job_id, remove=remove))

    def _run_on_own_job(self, script: str, caller: str, job_id: str, **arguments: object) -> Any:
        """Run a script on one job, and raise `not-found` unless that job is the caller's."""
        found = None
        if job_id.isascii() and job_id.isalnum():
            found = self._connection.run(script, id=job_id, caller=caller, **arguments)
        if found is None:
            detail = "there is no such job: it was deleted, or its room was needed; submit it again"
            raise Problem("not-found", detail)
        return found

    def events(self, caller: str, after: Cursor, count: int, tag: str | None) -> EventPage:
        return read_events(self._connection, caller, after, count, tag)

    def end_of_feed(self, caller: str) -> Cursor:
        return end_of_feed(self._connection, caller)

    def listing(self, caller: str, wanted: JobFilter) -> Listing:
        """Return the caller's jobs that pass the filter, the newest first."""
        run = partial(self._connection.run, "list", caller=caller, status=wanted.status)
        if wanted.kind is None and wanted.tag is None:
            return Listing(
                total=run(offset=0, count=0)[0],
                window=lambda offset, count: _listed_jobs(
                    run(offset=min(offset, _LAST_OFFSET), count=count)
                ),
            )
        ids = list(self._matching_ids(caller, wanted))
        return Listing(len(ids), lambda offset, count: _listed_jobs(run(ids=ids[offset:][:count])))

    def _matching_ids(self, caller: str, wanted: JobFilter) -> Iterator[str]:
        """Yield the ids of the caller's jobs of the wanted status, kind and tag, newest first.

        They are scanned a stretch at a time, so that a long list does not stall Redis.
        """
        tag = None if wanted.tag is None else json.dumps(wanted.tag)
        asked = {"caller": caller, "status": wanted.status, "kind": wanted.kind, "tag": tag}
        before: str | None = "+inf"
        while before:
            ids, last = self._connection.run("find", **asked, before=before, count=_JOBS_PER_SCAN)
            yield from map(bytes.decode, ids)
            # To Redis, a bound that begins with "(" is exclusive.
            before = last and f"({last.decode()}"

    def census(self) -> Census:
        return take_census(self._connection)

    def close(self) -> None:
        self.news.close()
        self._connection.close()


def _listed_jobs(listed: Any) -> list[Job]:
    """Return the jobs in the result of lua/list.lua."""
    return list(map(Job.from_row, listed[1]))


def _check_size(submission: Submission, bytes_allowed: int) -> None:
    """Raise `too-large` if the result would not fit, with a `limit` that would if there is one."""
    if submission.result_bytes <= bytes_allowed:
        return
    is_request_too_large = bytes_allowed < 0
    if is_request_too_large or submission.inputs or submission.layout != "even":
        raise Problem("too-large", "the job is too large to store; split it into smaller ones")
    bytes_per_chunk = -(-submission.result_bytes // submission.chunks)
    chunks_that_fit = bytes_allowed // bytes_per_chunk
    most = chunks_that_fit * submission.stride
    raise Problem(
        "too-large",
        f"the result is too large to store; the largest window that fits is limit={most}, "
        "and offset chooses where it starts",
        max_limit=str(most),
    )
