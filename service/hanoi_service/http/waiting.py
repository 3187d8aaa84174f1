"""`Prefer: wait`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_service.http.context import RequestContext

MAX_WAIT_SECONDS = 30
_WAIT = re.compile(r'(?:^|[,;])\s*wait\s*=\s*"?([0-9]{1,20}(?:\.[0-9]+)?)', re.IGNORECASE)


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
        yield min(float(wanted[1]), MAX_WAIT_SECONDS, services.settings.stall_seconds * 0.75)
    finally:
        release()
