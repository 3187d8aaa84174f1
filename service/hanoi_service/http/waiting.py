"""`Prefer: wait`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_service.http.context import RequestContext

MAX_WAIT_SECONDS = 30
# In a burst a request can be seconds old before we see it, and a silent connection is closed.
_SECONDS_BEFORE_STALL = 10
_WAIT = re.compile(r'(?:^|[,;])\s*wait\s*=\s*"?([0-9]{1,20}(?:\.[0-9]+)?)', re.IGNORECASE)


def seconds_left(wanted: float, waited: float, stall_seconds: int) -> float:
    """A wait counts from the request's arrival, and ends well before it could pass for a stall."""
    safe = max(stall_seconds / 2, stall_seconds - _SECONDS_BEFORE_STALL)
    return max(0, min(wanted, MAX_WAIT_SECONDS, safe) - waited)


@contextmanager
def seconds_to_wait(context: RequestContext) -> Iterator[float]:
    """0 if the caller asks for none. With no slot free, too: the answer simply comes early."""
    services, wanted = (
        context.services,
        _WAIT.search(context.request.headers.get("Prefer", "")[:500]),
    )
    if not wanted or not (release := services.throttles.polls.take(context.caller)):
        yield 0
        return
    try:
        yield seconds_left(
            float(wanted[1]), context.client.seconds_waited, services.settings.stall_seconds
        )
    finally:
        release()
