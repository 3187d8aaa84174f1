"""Who is calling, and whether they call too often."""

import hashlib
import hmac
import time
from collections import Counter
from wsgiref.types import WSGIEnvironment

from flask import Request

from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings

ANYONE = "anyone"


class Access:
    """Checks keys, and counts each caller's requests."""

    def __init__(self, settings: Settings) -> None:
        self._digests = list(map(_digest, settings.api_keys))
        self._rate = settings.requests_per_second
        self._window: tuple[int, Counter[str]] = (0, Counter())

    def admit(self, request: Request, needs_key: bool) -> str:
        """The caller's name in the store, which is never the key itself."""
        caller = self.identify(request.environ)
        if self._count(caller or request.remote_addr or ANYONE) > self._rate:
            detail = f"at most {self._rate} requests a second are allowed; slow down"
            raise Problem("rate-limited", detail, 1)
        if needs_key and self._digests and not caller:
            raise Problem("unauthorized", "send a valid key as 'Authorization: Bearer KEY'")
        return caller or ANYONE

    def _count(self, sender: str) -> int:
        """Requests in this second. The `limits` package starts 100 threads a second to do this."""
        second, counts = self._window
        if (now := int(time.monotonic())) != second:
            _, counts = self._window = now, Counter()
        counts[sender] += 1
        return counts[sender]

    def identify(self, environ: WSGIEnvironment) -> str | None:
        """The caller's name, if the request has a valid key."""
        scheme, _, key = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        offered = _digest(key.strip())
        # Digests have one length and all are compared, so the time taken tells nothing.
        matches = [hmac.compare_digest(offered, digest) for digest in self._digests]
        return offered[:32] if any(matches) else None


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
