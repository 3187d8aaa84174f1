"""Upkeep of the store that no request sets off; lua/tidy.lua says what it is.

Every API process and every worker does it, so it is done while any one of them runs.
"""

import logging
from contextlib import suppress

import redis

from hanoi_contract.job_status import STATUS_NAMES
from hanoi_contract.problems import Problem
from hanoi_jobs.connection import Connection
from hanoi_jobs.logs import log_extra

_LONGEST_PURGE_PAUSE_SECONDS = 3600

log = logging.getLogger("hanoi.store")


def tidy(connection: Connection) -> None:
    """Tidy the store once. If Redis is away, that is left for the next call."""
    retention = connection.settings.retention_seconds
    purge_ms = 1000 * min(retention or 0, _LONGEST_PURGE_PAUSE_SECONDS)
    with suppress(Problem):
        if connection.run("tidy", statuses=STATUS_NAMES, retention=retention, purge_ms=purge_ms):
            _purge_deleted_data(connection)


def _purge_deleted_data(connection: Connection) -> None:
    """Have Redis rewrite its log, which holds whatever was deleted since the last rewrite."""
    with connection.guarded() as client:
        try:
            client.bgrewriteaof()
        except redis.ResponseError as error:
            log.warning("deleted jobs stay in Redis's log for now", extra=log_extra(error=error))
