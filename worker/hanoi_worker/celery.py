"""The Celery app, where `celery -A hanoi_worker` looks for it. Settings are the service's own."""

import os

from kombu import Queue

from hanoi_jobs.logs import configure_logging
from hanoi_jobs.queue import QUEUES, make_celery
from hanoi_jobs.redis_address import TIMEOUT_SECONDS
from hanoi_jobs.settings import refuse_mistyped_names
from hanoi_worker.process import settings
from hanoi_worker.sweeper import Sweeper

_RECYCLE_ABOVE_KIB = 450 * 1024

refuse_mistyped_names(os.environ)
# Before Celery starts, so that even its first warnings are logged as JSON.
configure_logging(settings().log_level)

app = make_celery(settings().required_redis_url(), socket_timeout=TIMEOUT_SECONDS)
app.conf.update(
    imports=["hanoi_worker.tasks"],
    task_queues=[Queue(name, routing_key=name) for name in QUEUES.values()],
    task_default_queue=QUEUES["short"],
    worker_send_task_events=settings().task_events,
    # A message stays in the queue, where any worker can take it, until a process is free for it.
    worker_disable_prefetch=True,
    worker_max_memory_per_child=_RECYCLE_ABOVE_KIB,
    # A spawned process imports everything afresh, which takes a while on a busy machine.
    worker_proc_alive_timeout=60,
    worker_redirect_stdouts=False,
    worker_lost_wait=1,
    broker_channel_error_retry=True,
    broker_connection_retry_on_startup=True,
    # Celery's pauses grow to half a minute. Exiting, to be started again, keeps them short.
    broker_connection_max_retries=3,
)
app.steps["consumer"].add(Sweeper)
app.set_default()
