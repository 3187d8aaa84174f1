"""The routes that submit a job, follow it, and read its result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Response

from hanoi_contract.job_status import JobStatus
from hanoi_contract.json_writing import json_bytes
from hanoi_contract.kinds import JOB_SCHEMAS
from hanoi_contract.pages import window_end
from hanoi_contract.problems import Problem
from hanoi_contract.schemas.events import (
    MOST_EVENTS_PER_PAGE,
    EventPageSchema,
    EventsQuery,
    EventsRequest,
)
from hanoi_contract.schemas.jobs import (
    JobPageSchema,
    JobSchema,
    JobsQuery,
    JobsRequest,
    KindRequest,
    ResultPageSchema,
)
from hanoi_contract.schemas.lists import ListRequest, Paging
from hanoi_contract.schemas.puzzles import Window
from hanoi_contract.schemas.request_schema import JsonObject, NoFields, pick
from hanoi_contract.schemas.solutions import Draw, DrawRequest, SolutionSampleSchema, draw_sample
from hanoi_core import InvalidField
from hanoi_core.serving import Extent, Pageable, fold
from hanoi_jobs.events import EventPage, feed_key
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.kinds.solutions import stored_solutions
from hanoi_jobs.news import job_channels
from hanoi_jobs.packing import spans
from hanoi_jobs.record import Job, Submission
from hanoi_service.http.context import RequestContext
from hanoi_service.http.lists import list_response, sample_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import json_response
from hanoi_service.http.waiting import poll
from hanoi_service.routes.job_answers import about_event, about_job

routes = Routes("jobs", "Long work, done by workers and kept in Redis.")

_JOBS_PER_READ = 200
_TYPICAL_JOB_BYTES = 1000


@routes.add(
    Operation("/v1/jobs", None, JobSchema, "POST", stable=False, waits=True, submits_a_job=True)
)
def submit_job(context: RequestContext, _query: None) -> Response:
    """Submit a job.

    An equal request is the same job, so a retry is safe and a result is computed once. To send
    `items` (JSON Lines) or `listing` as a file, put `kind` and the other fields in the query.
    """
    # The id is set if this request has submitted its job already, and then paused to wait for it.
    job_id = context.exchange.submitted_job_id
    job = _wait_for_job(context, job_id) if job_id else _submit_and_wait(context)
    response = _job_response(context, job, 200 if job.status is JobStatus.SUCCEEDED else 202)
    response.headers["Location"] = context.link(f"/v1/jobs/{job.id}")
    return response


def _submit_and_wait(context: RequestContext) -> Job:
    """Submit the request's job and return it, after any wait that `Prefer` asks for."""
    job, created = context.services.store.submit(context.caller, _read_submission(context))
    metrics = context.services.metrics
    (metrics.cache_misses if created else metrics.cache_hits).inc()
    context.exchange.submitted_job_id = job.id
    # Neither the body nor a turn in a queue is needed while this waits.
    context.exchange.held.close()
    return (
        _wait_for_job(context, job.id)
        if job.status.is_live and "Prefer" in context.request.headers
        else job
    )


def _read_submission(context: RequestContext) -> Submission:
    """Read the request with the schema of its `kind`, and return what the store is to be given."""
    # A body can be a file only if the query names the kind, which says what field the file fills.
    named_in_query = JOB_SCHEMAS.get(fold(context.request.args.get("kind", "")[:100]))
    given = context.posted(named_in_query.request.upload_field() if named_in_query else None)
    given["kind"] = context.services.schema(KindRequest).read(pick(given, "kind"))
    kind = KINDS[given["kind"]]
    request = context.services.schema(kind.schemas.request).read(given)
    del given  # It may hold a large upload.
    if kind.is_slow_to_split(request.work):
        context.queue_for_slow_work()
    return kind.submission(request)


def _job_id(context: RequestContext) -> str:
    return str((context.request.view_args or {})["id"])


def _wait_for_job(context: RequestContext, job_id: str, ready: int | None = None) -> Job:
    """Return the job. Under `Prefer: wait`, first wait until it ends or has `ready` items."""
    return poll(
        context,
        job_channels(job_id, with_growth=ready is not None),
        partial(context.services.store.get, context.caller, job_id),
        lambda job: not job.status.is_live or (ready is not None and job.ready >= ready),
    )


def _job_as_json(context: RequestContext, job: Job) -> JsonObject:
    return JobSchema.to_answer(about_job(job, context.request.script_root))


def _job_response(context: RequestContext, job: Job, status: int = 200) -> Response:
    context.note(job_id=job.id)
    response = json_response(context, _job_as_json(context, job), status)
    if job.status.is_live or status == 202:
        response.headers["Retry-After"] = str(_retry_after_seconds(job))
    return response


def _retry_after_seconds(job: Job) -> int:
    """Return the seconds until the next poll: half of the job's time left, from 1 to 10."""
    return max(1, min(10, round((job.eta_seconds or 0) / 2)))


@routes.add(Operation("/v1/jobs", JobsRequest, JobPageSchema, streams=True, stable=False))
def list_jobs(context: RequestContext, query: JobsQuery) -> Response:
    """The caller's jobs, the newest first."""
    style = query.paging.style
    listing = context.services.store.listing(context.caller, query.wanted)

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for read_number, begin, taken in spans(offset, count, _JOBS_PER_READ):
            jobs = listing.window(read_number * _JOBS_PER_READ + begin, taken)
            if len(jobs) < taken and style.format != "json":
                raise Problem(
                    "busy", "jobs were removed while they were listed; try again", retry_after=1
                )
            yield b"".join(
                json_bytes(_job_as_json(context, job)) + style.ending.encode() for job in jobs
            )

    items = Pageable(listing.total, blocks, _TYPICAL_JOB_BYTES)
    return list_response(context, query.paging, items, JobPageSchema)


@routes.add(Operation("/v1/jobs/{id}", NoFields, JobSchema, stable=False, waits=True))
def get_job(context: RequestContext, _query: None) -> Response:
    """A job's status and progress."""
    return _job_response(context, _wait_for_job(context, _job_id(context)))


@routes.add(Operation("/v1/jobs/{id}/cancel", NoFields, JobSchema, "POST", stable=False))
def cancel_job(context: RequestContext, _query: None) -> Response:
    """Stop a job and free the room that it no longer needs. One that has ended is left alone."""
    return _job_response(context, context.services.store.cancel(context.caller, _job_id(context)))


@routes.add(Operation("/v1/jobs/{id}", NoFields, None, "DELETE", stable=False))
def delete_job(context: RequestContext, _query: None) -> Response:
    """Stop a job and remove it, with its result."""
    job = context.services.store.cancel(context.caller, _job_id(context), remove=True)
    context.note(job_id=job.id)
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


@routes.add(
    Operation(
        "/v1/jobs/{id}/result",
        ListRequest,
        ResultPageSchema,
        streams=True,
        stable=False,
        waits=True,
        more_statuses=(409,),
    )
)
def get_job_result(context: RequestContext, paging: Paging) -> Response:
    """A job's result.

    `offset` and `total` count within the job's window. The first `progress.ready` items can be
    read while the job runs, and `Prefer: wait` holds the answer until its window is ready. What a
    searched enumeration had ready when it failed or was cancelled stays readable, with a `limit`.
    """
    store = context.services.store
    job = _wait_for_job(context, _job_id(context), ready=window_end(paging))
    context.note(job_id=job.id)
    if job.status in (JobStatus.FAILED, JobStatus.CANCELLED):
        _check_kept(job, paging.window)
    items = KINDS[job.kind].result(job, paging.style, partial(store.data, context.caller, job.id))
    if job.layout != "single" and not job.total_is_exact:
        items = replace(items, total=None, measure=partial(_unfinished_extent, job))
    return list_response(
        context, paging, items, ResultPageSchema, check_window=partial(_check_ready, job)
    )


@routes.add(
    Operation(
        "/v1/jobs/{id}/sample",
        DrawRequest,
        SolutionSampleSchema,
        streams=True,
        stable=False,
        waits=True,
        more_statuses=(409,),
    )
)
def sample_job_result(context: RequestContext, draw: Draw) -> Response:
    """Rows of a finished `solutions` job, drawn uniformly and independently."""
    job = _wait_for_job(context, _job_id(context))
    context.note(job_id=job.id)
    if job.kind != "solutions":
        raise InvalidField(
            "id", f"must be that of a `solutions` job, and this is a `{job.kind}` job"
        )
    if job.status.is_live:
        detail = "a sample is drawn from all of a job's rows; wait until it has succeeded"
        raise Problem("result-not-ready", detail, _retry_after_seconds(job))
    if job.status is not JobStatus.SUCCEEDED:
        _check_kept(job, Window())
    context.queue_for_slow_work()
    enumeration, stored = stored_solutions(
        job, partial(context.services.store.data, context.caller, job.id)
    )
    return sample_response(context, draw, *draw_sample(enumeration, draw, stored))


@routes.add(
    Operation(
        "/v1/events", EventsRequest, EventPageSchema, stable=False, waits=True, more_statuses=(410,)
    )
)
def list_events(context: RequestContext, query: EventsQuery) -> JsonObject:
    """The ends of the caller's jobs, oldest first. The last 100,000 are kept.

    Follow `next` for ever. `Prefer: wait` holds an empty page until there is an event.
    """
    store, exchange, caller = context.services.store, context.exchange, context.caller

    def look() -> EventPage:
        after = exchange.feed_read_to or query.after or store.end_of_feed(caller)
        page = store.events(caller, after, query.limit or MOST_EVENTS_PER_PAGE, query.tag)
        exchange.feed_read_to = page.next
        return page

    page = poll(context, [feed_key(caller)], look, lambda page: bool(page.events))
    fields = {"after": page.next, "limit": query.limit or None, "tag": query.tag}
    next_query = urlencode({name: value for name, value in fields.items() if value is not None})
    return {
        "items": list(map(about_event, page.events)),
        "next": context.link(f"/v1/events?{next_query}"),
    }


def _check_kept(job: Job, window: Window) -> None:
    """Refuse to read a job that has stopped short, except within the items that it had ready."""
    if job.ready and window.limit is not None and window.offset + window.limit <= job.ready:
        return
    why = f"failed ({job.error['detail']})" if job.error else "was cancelled"
    detail = f"the job {why}; submit it again to run it afresh"
    more: dict[str, Any] = {}
    if job.ready:
        detail += f", or read its first {job.ready} items with offset and limit"
        more["ready"] = str(job.ready)
    raise Problem(f"job-{job.status}", detail, **more)


def _unfinished_extent(job: Job, _offset: int, limit: int | None) -> Extent:
    """Return a window's extent while the job's total is unknown. More items may always follow.

    A window with no limit is made to reach past what is ready, so that `_check_ready` refuses it.
    """
    return Extent(job.ready + 1 if limit is None else limit, has_more=True)


def _check_ready(job: Job, offset: int, count: int) -> None:
    """Refuse to read a window of a live job unless all of it is ready."""
    if job.status.is_live and (job.layout == "single" or (count and offset + count > job.ready)):
        more: dict[str, Any] = {"ready": str(job.ready)}
        detail = f"only the first {job.ready} items can be read so far; wait, or ask for those"
        raise Problem("result-not-ready", detail, _retry_after_seconds(job), **more)
