"""Submit a job, follow it, and read its result."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from flask import Response

from hanoi_core.labels import fold
from hanoi_core.rendering.listing import Listing
from hanoi_jobs.fields import Fields, pick, puzzle_of
from hanoi_jobs.kinds import KINDS, describe
from hanoi_jobs.packing import spans
from hanoi_jobs.problems import Problem, json_bytes
from hanoi_jobs.record import Job
from hanoi_service.http.call import Call
from hanoi_service.http.lists import list_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import json_response
from hanoi_service.schemas import requests
from hanoi_service.schemas.batches import checked_items, items_of_file
from hanoi_service.schemas.requests import JOB_REQUESTS, style_of

routes = Routes("jobs", "Long work, done by workers and kept in Redis.")
_job_operation = partial(Operation, stable=False)

MAX_WAIT_SECONDS = 30
_WAIT = re.compile(r'(?:^|[,;])\s*wait\s*=\s*"?([0-9]{1,20}(?:\.[0-9]+)?)', re.IGNORECASE)
_UPLOAD_FIELDS = {"verify": "items", "audit": "listing"}
_JOBS_A_READ = 200
_TYPICAL_JOB_BYTES = 1000
_QUICK_ITEMS = 100


@routes.add(_job_operation("/v1/jobs", None, "Job", "POST"))
def submit_job(call: Call, _fields: Fields) -> Response:
    """Submit a job.

    An equal request is the same job, so a retry is safe and a result is computed once. To send
    `items` (JSON Lines) or `listing` as a file, put `kind` and the other fields in the query.
    """
    fields = _job_fields(call)
    order = KINDS[fields["kind"]].order(fields)
    job, created = call.services.store.submit(call.caller, order)
    metrics = call.services.metrics
    (metrics.cache_misses if created else metrics.cache_hits).inc()
    # The upload and its turn are given up before any wait.
    del fields, order
    call.held.close()
    job = _awaited(call, job)
    response = _job_response(call, job, 200 if job.status == "succeeded" else 202)
    response.headers["Location"] = f"/v1/jobs/{job.id}"
    return response


def _job_fields(call: Call) -> Fields:
    services = call.services
    upload = _UPLOAD_FIELDS.get(fold(call.request.args.get("kind", "")[:100]))
    given = call.posted(upload)
    if upload == "items" and isinstance(given.get(upload), str):
        given[upload] = items_of_file(given[upload], services.settings)
    kind = services.schema(requests.JobKind).read(pick(given, ("kind",)))["kind"]
    fields = services.schema(JOB_REQUESTS[kind]).read(given)
    if kind == "moves":
        call.take_turn_for(puzzle_of(fields))
    if kind == "verify":
        if len(fields["items"]) > _QUICK_ITEMS:
            call.take_turn()
        fields["items"] = checked_items(fields["items"], services.schema(requests.VerifyItem))
    return fields


def _awaited(call: Call, job: Job) -> Job:
    """Honours `Prefer: wait`. With no place free, the answer simply comes early."""
    services, wanted = call.services, _WAIT.search(call.request.headers.get("Prefer", "")[:500])
    if not wanted or not job.live or not (release := services.capacity.polls.take(call.caller)):
        return job
    seconds = min(float(wanted[1]), MAX_WAIT_SECONDS, services.settings.stall_seconds * 0.75)
    try:
        return services.store.wait(call.caller, job.id, seconds)
    finally:
        release()


def _job_response(call: Call, job: Job, status: int = 200) -> Response:
    call.note(job_id=job.id)
    response = json_response(call, describe(job), status)
    if job.live or status == 202:
        response.headers["Retry-After"] = str(_pause(job))
    return response


def _pause(job: Job) -> int:
    return max(1, min(10, round((job.eta_seconds or 0) / 2)))


@routes.add(_job_operation("/v1/jobs", requests.JobsRequest, "JobPage", streams=True))
def list_jobs(call: Call, fields: Fields) -> Response:
    """The caller's jobs, the newest first."""
    style = style_of(fields)
    window = partial(call.services.store.list, call.caller, fields.get("status"))

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for part, begin, taken in spans(offset, count, _JOBS_A_READ):
            _, jobs = window(part * _JOBS_A_READ + begin, taken)
            if len(jobs) < taken and style.format != "json":
                raise Problem("busy", "jobs were removed while they were listed; try again", 1)
            yield b"".join(json_bytes(describe(job)) + style.ending.encode() for job in jobs)

    return list_response(call, fields, style, Listing(window(0, 0)[0], blocks, _TYPICAL_JOB_BYTES))


@routes.add(_job_operation("/v1/jobs/{id}", answer="Job"))
def get_job(call: Call, fields: Fields) -> Response:
    """A job's status and progress."""
    return _job_response(call, _awaited(call, call.services.store.get(call.caller, fields["id"])))


@routes.add(_job_operation("/v1/jobs/{id}/cancel", answer="Job", method="POST"))
def cancel_job(call: Call, fields: Fields) -> Response:
    """Stop a job and free its room. One that has ended is left alone."""
    return _job_response(call, call.services.store.cancel(call.caller, fields["id"]))


@routes.add(_job_operation("/v1/jobs/{id}", method="DELETE"))
def delete_job(call: Call, fields: Fields) -> Response:
    """Stop a job and remove it, with its result."""
    call.note(job_id=call.services.store.cancel(call.caller, fields["id"], remove=True).id)
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


@routes.add(
    _job_operation("/v1/jobs/{id}/result", requests.ListRequest, "ResultPage", streams=True)
)
def get_job_result(call: Call, fields: Fields) -> Response:
    """A job's result.

    `offset` and `total` count within the job's window. The first `progress.ready` items can be
    read while the job runs.
    """
    style, store = style_of(fields), call.services.store
    job = store.get(call.caller, fields.pop("id"))
    call.note(job_id=job.id)
    if job.status in ("failed", "cancelled"):
        why = f"failed ({job.error['detail']})" if job.error else "was cancelled"
        raise Problem(f"job-{job.status}", f"the job {why}; submit it again to run it afresh")
    listing = KINDS[job.kind].read(job, style, partial(store.chunk, call.caller, job.id))
    return list_response(call, fields, style, listing, check_window=partial(_check_ready, job))


def _check_ready(job: Job, offset: int, count: int) -> None:
    if job.live and (not job.stride or (count and offset + count > job.ready)):
        more: dict[str, Any] = {"ready": str(job.ready)}
        detail = f"only the first {job.ready} items can be read so far; wait, or ask for those"
        raise Problem("result-not-ready", detail, _pause(job), **more)
