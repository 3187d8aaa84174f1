"""A check that Redis is set up to keep what it has acknowledged."""

from collections.abc import Iterator
from typing import Any

import redis

_CAN_LOSE = "Redis can lose accepted jobs unless its"


def durability_warnings(client: redis.Redis) -> Iterator[str]:
    """Yield a warning for each setting with which Redis could lose an accepted job.

    INFO is used where it can be, since a managed Redis has no CONFIG.
    """
    info: Any = client.info()
    if info.get("maxmemory_policy") != "noeviction":
        yield f"{_CAN_LOSE} maxmemory-policy is noeviction"
    if not info.get("aof_enabled"):
        yield f"{_CAN_LOSE} appendonly is yes"
    try:
        if client.config_get("appendfsync") != {"appendfsync": "always"}:
            yield f"{_CAN_LOSE} appendfsync is always"
    except redis.ResponseError:
        yield f"{_CAN_LOSE} appendfsync is always, which cannot be checked without CONFIG GET"
