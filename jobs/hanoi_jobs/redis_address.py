"""`REDIS_URL`, for redis-py and for Celery, which take different parts of it."""

import ssl
from typing import Any
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

TIMEOUT_SECONDS = 2


def connection_pool(url: str, timeout: float = TIMEOUT_SECONDS) -> redis.ConnectionPool:
    """Return a pool for the URL, which may set timeouts but not what the code relies on."""
    usual = {"socket_timeout": timeout, "socket_connect_timeout": TIMEOUT_SECONDS}
    fixed = {
        "protocol": 2,
        "decode_responses": False,
        "encoding": "utf-8",
        "retry": Retry(NoBackoff(), 0),
        "max_connections": 4000,
    }
    options: dict[str, Any] = {**usual, **parse_url(url), **fixed}
    return redis.ConnectionPool(**options)


def broker_url(url: str) -> str:
    """Return the URL for Celery, with only the address, the login and the database.

    kombu refuses most of redis-py's options.
    """
    parts: dict[str, Any] = dict(parse_url(url))
    user, password = (quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    database = parts.get("db", 0)
    if url.startswith("unix:"):
        return f"redis+socket://{login}{quote(parts['path'])}?virtual_host={database}"
    host = parts.get("host", "localhost")
    host = f"[{host}]" if ":" in host else host
    return f"redis://{login}{host}:{parts.get('port', 6379)}/{database}"


def broker_tls(url: str) -> dict[str, Any] | None:
    """Return Celery's TLS options from a `rediss:` URL, or None for any other."""
    if not url.startswith("rediss:"):
        return None
    ssl_options = {name: value for name, value in parse_url(url).items() if name.startswith("ssl_")}
    return {"ssl_cert_reqs": ssl.CERT_REQUIRED, **ssl_options}
