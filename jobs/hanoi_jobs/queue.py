"""The Celery side of a job. A message is only a nudge: the record in Redis is the truth."""

import logging
import os
from collections.abc import Iterable
from typing import Any

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from hanoi_jobs.logs import log_extra
from hanoi_jobs.record import LANES, Task
from hanoi_jobs.redis_address import TIMEOUT_SECONDS, broker_tls, broker_url

TASK_NAME = "hanoi.compute_chunk"
QUEUES = {lane: f"hanoi.{lane}" for lane in LANES}

log = logging.getLogger("hanoi.queue")


def make_celery(redis_url: str, socket_timeout: float) -> Celery:
    """Return a Celery app on this Redis. This removes Celery's broker URLs from `os.environ`."""
    # Celery would prefer these to what it is told, and the queues must be where the jobs are.
    for name in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"):
        os.environ.pop(f"CELERY_{name}", None)
    app = Celery("hanoi", broker=broker_url(redis_url), set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_timeout=1,
        broker_use_ssl=broker_tls(redis_url),
        broker_transport_options={
            "socket_timeout": socket_timeout,
            "socket_connect_timeout": socket_timeout,
            "max_retries": 0,
            # kombu drops a silent connection after about twice this. Its own default is 25 s.
            "health_check_interval": TIMEOUT_SECONDS,
            # Leases bring lost work back. Celery's own way is slower and costs disk writes.
            "ack_emulation": False,
            "priority_steps": [0],
        },
    )
    return app


def publish(app: Celery, rows: Iterable[Any]) -> None:
    """Send the tasks that a script returned, stopping at the first that cannot be sent.

    The sweep (see `leases.py`) sends the rest later.
    """
    for job_id, chunk, lane in rows:
        task = Task(job_id.decode(), chunk, lane.decode())
        try:
            _send(app, task)
        except (KombuError, RedisError, OSError) as error:
            log.warning("not enqueued yet", extra=log_extra(job_id=task.job_id, error=str(error)))
            return


def _send(app: Celery, task: Task) -> None:
    with app.producer_or_acquire() as producer:
        try:
            app.send_task(TASK_NAME, tuple(task), queue=QUEUES[task.lane], producer=producer)
        except Exception:
            # After a failover the connection may lead to a replica, and the pool would keep it.
            connection = producer.connection
            connection.collect()
            producer.revive(connection)
            raise
