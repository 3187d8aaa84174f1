"""Checks of who is calling, and of whether they call too often."""

import hmac
import time
from collections import Counter
from typing import Literal
from wsgiref.types import WSGIEnvironment

from flask import Request

from hanoi_contract.problems import Problem
from hanoi_jobs.keys import ANYONE, key_digest
from hanoi_jobs.settings import Settings

# These stand where a caller's name would. No caller's name has brackets.
NO_KEY = "(no key)"
METRICS_KEY = "(metrics key)"

Audience = Literal["callers", "monitors", "public", "probes"]
"""Who may use a route. `monitors` are the callers and the holder of the metrics key. The `public`
needs no key, and `probes` have no rate limit either."""


class Access:
    """The gate that checks keys and counts each caller's requests."""

    def __init__(self, settings: Settings) -> None:
        self._holders = {key.digest: key.caller for key in settings.api_keys}
        if settings.metrics_key:
            self._holders[key_digest(settings.metrics_key)] = METRICS_KEY
        self._has_api_keys = bool(settings.api_keys)
        self._rate = settings.requests_per_second
        self._this_second: tuple[int, Counter[str]] = (0, Counter())

    def name_for(self, environ: WSGIEnvironment, audience: Audience) -> str:
        """Return the name of the request's caller, or else `METRICS_KEY` or `NO_KEY`."""
        holder = self.identify(environ)
        if audience == "monitors" and self._holders:
            return holder or NO_KEY
        if not self._has_api_keys:
            return ANYONE
        return NO_KEY if holder in (None, METRICS_KEY) else str(holder)

    def admit(self, request: Request, name: str, audience: Audience) -> None:
        """Count the request. Raise a problem if it passes the rate limit or lacks a needed key."""
        has_a_key = self._has_api_keys and name != NO_KEY
        if self._count_request(name if has_a_key else f"@{request.remote_addr}") > self._rate:
            detail = f"at most {self._rate} requests a second are allowed; slow down"
            raise Problem("rate-limited", detail, retry_after=1)
        if name == NO_KEY and audience != "public":
            raise Problem("unauthorized", "send a valid key as 'Authorization: Bearer KEY'")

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
        """Return the name of the holder of the request's key, or None if it has no valid key."""
        scheme, _, key = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        offered = key_digest(key.strip())
        # Digests have one length and all are compared, so the time taken tells nothing.
        names = [
            name for known, name in self._holders.items() if hmac.compare_digest(offered, known)
        ]
        return names[0] if names else None
