"""The real API or worker, with one thing built in: `python -m tests.faults.sabotage WHICH PORT`."""

import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

from hanoi_core.budget import THOROUGH, Budget
from hanoi_jobs import connection
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.settings import Settings
from hanoi_service.app import create_app
from hanoi_service.http.context import RequestContext
from hanoi_service.launch.listener import listen
from hanoi_service.server.process import serve


def app_that_dies_before_enqueuing(settings):
    connection.publish = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    return create_app(settings)


def app_with_gates(settings):
    """Slow work with an `X-Gate` header goes on computing until the file that it names exists."""
    queue = RequestContext.queue_for_slow_work

    def queue_and_compute(context):
        queue(context)
        while (gate := context.request.headers.get("X-Gate")) and not Path(gate).exists():
            Budget(THOROUGH).charge(1)
            time.sleep(0.01)

    RequestContext.queue_for_slow_work = queue_and_compute
    return create_app(settings)


def worker_that_dies_of_poison():
    from hanoi_worker.__main__ import main as run_worker

    moves = KINDS["moves"]

    def compute(lease):
        if lease.job.request.get("tag") == "poison":
            os.kill(os.getpid(), signal.SIGKILL)
        return moves.compute(lease)

    KINDS["moves"] = replace(moves, compute=compute)
    run_worker("short", "2")


if __name__ == "__main__":
    if sys.argv[1] == "worker":
        worker_that_dies_of_poison()
    else:
        make_app = {"api": app_that_dies_before_enqueuing, "gates": app_with_gates}[sys.argv[1]]
        serve(
            listen("127.0.0.1", int(sys.argv[2])), Settings.from_environment(os.environ), make_app
        )
