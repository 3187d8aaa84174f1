"""The routes that operators watch: liveness, readiness and metrics."""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from hanoi_contract.problems import Problem
from hanoi_contract.schemas.health import HealthSchema, ReadinessSchema
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_service import VERSION
from hanoi_service.http.access import METRICS_KEY
from hanoi_service.http.context import RequestContext
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import whole_response

routes = Routes("operations", "Health and metrics.")


@routes.add(
    Operation("/healthz", None, HealthSchema, audience="probes", stable=False, may_be_brief=True)
)
def check_health(_context: RequestContext, _query: None) -> JsonObject:
    """Whether the API is alive. Direct routes need no more."""
    return {"status": "ok", "version": VERSION}


@routes.add(
    Operation(
        "/readyz", None, ReadinessSchema, audience="probes", stable=False, more_statuses=(503,)
    )
)
def check_readiness(context: RequestContext, _query: None) -> JsonObject:
    """Whether Redis answers and its replicas and the workers are alive, so that jobs will run."""
    census, wanted = context.services.store.census(), context.services.settings.redis_replicas
    if census.replicas < wanted:
        detail = (
            f"{census.replicas} of the {wanted} replicas that HANOI_REDIS_REPLICAS asks for follow "
            "Redis, so submits are refused; see the replica's log"
        )
        raise Problem("not-ready", detail, retry_after=2)
    processes = census.processes
    if lanes_without_workers := [lane for lane, count in processes.items() if not count]:
        lanes = " or ".join(lanes_without_workers)
        detail = f"no live worker for {lanes} work, so jobs wait; run `hanoi worker`"
        raise Problem("not-ready", detail, retry_after=2)
    return {"status": "ready", "worker_processes": processes}


@routes.add(Operation("/metrics", None, "text/plain", audience="monitors", stable=False))
def get_metrics(context: RequestContext, _query: None) -> Response:
    """Prometheus metrics. Only the metrics key shows the series of other callers."""
    only_caller = None if context.caller == METRICS_KEY else context.caller
    return whole_response(
        context, context.services.metrics.text(only_caller), CONTENT_TYPE_PLAIN_0_0_4
    )
