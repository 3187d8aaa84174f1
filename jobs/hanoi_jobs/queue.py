"""The Celery side of a job. A message is only a nudge: the record in Redis is the truth."""

import logging
import ssl
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError
from redis.connection import parse_url

from hanoi_jobs.logs import log_extra
from hanoi_jobs.record import LANES, Task

TASK_NAME = "hanoi.compute_chunk"
QUEUES = {lane: f"hanoi.{lane}" for lane in LANES}

log = logging.getLogger("hanoi.queue")


def make_celery(redis_url: str, socket_timeout: float) -> Celery:
    app = Celery("hanoi", broker=_broker_url(redis_url), set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_timeout=1,
        broker_use_ssl=redis_url.startswith("rediss:") and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
        broker_transport_options={
            "socket_timeout": socket_timeout,
            "socket_connect_timeout": socket_timeout,
            "max_retries": 0,
            # Leases bring lost work back. Celery's own way is slower and costs disk writes.
            "ack_emulation": False,
            "priority_steps": [0],
        },
    )
    return app


def _broker_url(redis_url: str) -> str:
    """Celery spells a socket's URL in its own way."""
    if not redis_url.startswith("unix:"):
        return redis_url
    parts: dict[str, Any] = dict(parse_url(redis_url))
    user, password = (quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    login = f"{user}:{password}@" if password else ""
    return f"redis+socket://{login}{quote(parts['path'])}?virtual_host={parts.get('db', 0)}"


def publish(app: Celery, rows: Iterable[Any]) -> None:
    """Send the tasks that a script returned. Whatever is not sent, the sweep sends later."""
    for job_id, chunk, lane in rows:
        task = Task(job_id.decode(), chunk, lane.decode())
        try:
            app.send_task(TASK_NAME, tuple(task), queue=QUEUES[task.lane])
        except (KombuError, RedisError, OSError) as error:
            log.warning("not enqueued yet", extra=log_extra(job_id=task.job_id, error=str(error)))
            return
