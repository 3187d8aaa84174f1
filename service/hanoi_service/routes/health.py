"""For operators."""

from typing import Any

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from hanoi_jobs.fields import Fields
from hanoi_jobs.problems import Problem
from hanoi_service import VERSION
from hanoi_service.http.call import Call
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import whole

routes = Routes("operations", "Health and metrics.")


@routes.add(Operation("/healthz", None, "Health", access="open", stable=False))
def check_health(_call: Call, _fields: Fields) -> dict[str, Any]:
    """Whether the API is alive. Direct routes need no more."""
    return {"status": "ok", "version": VERSION}


@routes.add(Operation("/readyz", None, "Readiness", access="open", stable=False))
def check_readiness(call: Call, _fields: Fields) -> dict[str, Any]:
    """Whether Redis answers and workers are alive, so that jobs will run."""
    processes = call.services.store.census().processes
    if idle := [lane for lane, count in processes.items() if not count]:
        detail = f"no live worker for {' or '.join(idle)} work, so jobs wait; run `hanoi worker`"
        raise Problem("not-ready", detail, 2)
    return {"status": "ready", "worker_processes": processes}


@routes.add(Operation("/metrics", None, "text/plain", stable=False))
def get_metrics(call: Call, _fields: Fields) -> Response:
    """Prometheus metrics."""
    return whole(call, call.services.metrics.text(), CONTENT_TYPE_PLAIN_0_0_4)
