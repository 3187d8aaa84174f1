"""Checks of who is calling, and of whether they call too often."""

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
    """The gate that checks keys and counts each caller's requests."""

    def __init__(self, settings: Settings) -> None:
        self._digests = list(map(_digest, settings.api_keys))
        self._rate = settings.requests_per_second
        self._this_second: tuple[int, Counter[str]] = (0, Counter())

    def admit(self, request: Request, needs_key: bool) -> str:
        """Count the request and return its caller's name, or `ANYONE` if it has no valid key.

        Raise a problem if the rate limit is passed, or if keys are set and a needed one is lacking.
        """
        caller = self.identify(request.environ)
        if self._count_request(caller or request.remote_addr or ANYONE) > self._rate:
            detail = f"at most {self._rate} requests a second are allowed; slow down"
            raise Problem("rate-limited", detail, retry_after=1)
        if needs_key and self._digests and not caller:
            raise Problem("unauthorized", "send a valid key as 'Authorization: Bearer KEY'")
        return caller or ANYONE

    def _count_request(self, sender: str) -> int:
        """Count one request, and return how many the sender has made in this second.

        The `limits` package is not used because it starts 100 threads a second to do this.
        """
        second, counts = self._this_second
        if (now := int(time.monotonic())) != second:
            counts = Counter()
            self._this_second = now, counts
        counts[sender] += 1
        return counts[sender]

    def identify(self, environ: WSGIEnvironment) -> str | None:
        """Return the caller's name in the store, or None if the request has no valid key.

        The name is part of the key's digest, never the key itself.
        """
        scheme, _, key = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        offered = _digest(key.strip())
        # Digests have one length and all are compared, so the time taken tells nothing.
        matches = [hmac.compare_digest(offered, digest) for digest in self._digests]
        return offered[:32] if any(matches) else None


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
