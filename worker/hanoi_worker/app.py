"""The Celery app for one lane."""

import logging
import os
import socket
from typing import Any

from celery import Celery, bootsteps

from hanoi_jobs.connection import Connection
from hanoi_jobs.leases import sweep
from hanoi_jobs.logs import log_extra
from hanoi_jobs.problems import Problem
from hanoi_jobs.queue import TASK_NAME, make_celery
from hanoi_jobs.record import SHORT, Task, Worker
from hanoi_jobs.settings import Settings
from hanoi_worker.tasks import compute_chunk

_SWEEPS_A_LEASE = 8
_RECYCLE_ABOVE_KIB = 300 * 1024

log = logging.getLogger("hanoi.worker")


def create_app(settings: Settings, lane: str, processes: int) -> Celery:
    app = make_celery(settings.required_redis_url(), socket_timeout=5)
    app.conf.update(
        worker_concurrency=processes,
        worker_prefetch_multiplier=4 if lane == SHORT else 1,
        worker_max_memory_per_child=_RECYCLE_ABOVE_KIB,
        worker_enable_remote_control=False,
        worker_redirect_stdouts=False,
        worker_lost_wait=1,
        broker_channel_error_retry=True,
        broker_connection_retry_on_startup=True,
        # Celery's pauses grow to half a minute. Exiting, to be started again, keeps them short.
        broker_connection_max_retries=3,
    )
    connection = Connection(settings, app)

    def task(job_id: str, chunk: int, lane: str) -> None:
        compute_chunk(connection, Task(job_id, chunk, lane))

    app.task(name=TASK_NAME, shared=False)(task)
    worker = Worker(lane, processes, socket.gethostname(), os.getpid())
    app.steps["consumer"].add(_sweeper(connection, worker))
    return app


def _sweeper(connection: Connection, worker: Worker) -> type[bootsteps.StartStopStep]:
    def sweep_once() -> None:
        try:
            if resent := sweep(connection, worker):
                log.info("tasks sent again", extra=log_extra(count=resent))
        except Problem as problem:
            log.warning("sweep failed", extra=log_extra(error=str(problem)))

    class Sweeper(bootsteps.StartStopStep):
        """It runs in the consumer's loop, so a worker that takes no tasks is not seen as live."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None

        def start(self, parent: Any) -> None:
            sweep_once()
            pause = connection.settings.lease_seconds / _SWEEPS_A_LEASE
            self.timer = parent.timer.call_repeatedly(pause, sweep_once)

        def stop(self, parent: Any) -> None:
            if self.timer:
                self.timer.cancel()

    return Sweeper
