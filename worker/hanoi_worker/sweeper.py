"""The sweep: a worker's regular sign of life, which also sends lost chunks again."""

import logging
import os
import socket
from contextlib import suppress
from typing import Any

from celery import bootsteps

from hanoi_contract.problems import Problem
from hanoi_jobs.durability import durability_warnings
from hanoi_jobs.housekeeping import tidy
from hanoi_jobs.leases import sweep
from hanoi_jobs.logs import log_extra
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.record import SHORT, Worker
from hanoi_worker.process import connection

_SWEEPS_PER_LEASE = 8

log = logging.getLogger("hanoi.worker")


class Sweeper(bootsteps.StartStopStep):
    """The part of a Celery worker that runs the sweep on a timer.

    It runs in the consumer's loop, so a worker that takes no tasks is not seen as live.
    """

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        _sweep(parent)
        _warn_if_jobs_could_be_lost(parent)
        pause = connection().settings.lease_seconds / _SWEEPS_PER_LEASE
        self.timer = parent.timer.call_repeatedly(pause, _sweep, (parent,))

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()


def _warn_if_jobs_could_be_lost(consumer: Any) -> None:
    """Log a warning for each setting with which Redis could lose a job.

    This runs at each connection to Redis, so it also judges the one that a failover leads to.
    """
    if QUEUES[SHORT] not in consumer.app.amqp.queues.consume_from:
        return  # The same host's other lane gives the warning.
    with suppress(Problem), connection().guarded() as redis:
        for warning in durability_warnings(redis):
            log.warning(warning)


def _sweep(consumer: Any) -> None:
    """Sweep once for each lane that this worker serves. A failure is only logged."""
    lanes = (lane for lane, queue in QUEUES.items() if consumer.task_consumer.consuming_from(queue))
    processes = consumer.pool.num_processes or 1
    try:
        for lane in lanes:
            worker = Worker(lane, processes, socket.gethostname(), os.getpid())
            if resent := sweep(connection(), worker):
                log.info("tasks sent again", extra=log_extra(count=resent))
    except Problem as problem:
        log.warning("sweep failed", extra=log_extra(error=str(problem)))
    else:
        tidy(connection())
