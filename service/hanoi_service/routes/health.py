"""The routes that operators watch: liveness, readiness and metrics."""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from hanoi_jobs.problems import Problem
from hanoi_jobs.schemas.answer_schema import AnswerSchema, Member, text
from hanoi_jobs.schemas.request_schema import JsonObject
from hanoi_service import VERSION
from hanoi_service.http.context import RequestContext
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import whole_response

routes = Routes("operations", "Health and metrics.")


class HealthSchema(AnswerSchema):
    """The API is alive."""

    status = text()
    version = text()


class ReadinessSchema(AnswerSchema):
    """Jobs will run."""

    status = text()
    worker_processes = Member({"type": "object", "additionalProperties": {"type": "integer"}})


@routes.add(Operation("/healthz", None, HealthSchema, access="open", stable=False))
def check_health(_context: RequestContext, _query: None) -> JsonObject:
    """Whether the API is alive. Direct routes need no more."""
    return {"status": "ok", "version": VERSION}


@routes.add(
    Operation("/readyz", None, ReadinessSchema, access="open", stable=False, more_statuses=(503,))
)
def check_readiness(context: RequestContext, _query: None) -> JsonObject:
    """Whether Redis answers and workers are alive, so that jobs will run."""
    processes = context.services.store.census().processes
    if lanes_without_workers := [lane for lane, count in processes.items() if not count]:
        lanes = " or ".join(lanes_without_workers)
        detail = f"no live worker for {lanes} work, so jobs wait; run `hanoi worker`"
        raise Problem("not-ready", detail, retry_after=2)
    return {"status": "ready", "worker_processes": processes}


@routes.add(Operation("/metrics", None, "text/plain", stable=False))
def get_metrics(context: RequestContext, _query: None) -> Response:
    """Prometheus metrics."""
    return whole_response(context, context.services.metrics.text(), CONTENT_TYPE_PLAIN_0_0_4)
