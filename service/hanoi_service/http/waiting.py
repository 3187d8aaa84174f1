"""Long polls: with `Prefer: wait=N`, an answer is held until there is news or N seconds pass."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TypeVar

from hanoi_service.http.context import RequestContext
from hanoi_service.http.exchange import NeedsSignal, Pause

T = TypeVar("T")

MAX_WAIT_SECONDS = 30
_SECONDS_BEFORE_STALL = 10
_WAIT = re.compile(r'(?:^|[,;])\s*wait\s*=\s*"?([0-9]{1,20}(?:\.[0-9]+)?)', re.IGNORECASE)


def seconds_left(wanted: float, waited: float, stall_seconds: int) -> float:
    """Return how much longer a poll may wait, when it has `waited` some of the `wanted` seconds.

    A wait counts from the request's arrival, and ends well before it could pass for a stall.
    """
    safe_seconds = max(stall_seconds / 2, stall_seconds - _SECONDS_BEFORE_STALL)
    return max(0, min(wanted, MAX_WAIT_SECONDS, safe_seconds) - waited)


def poll(
    context: RequestContext,
    channels: Sequence[str],
    look: Callable[[], T],
    is_enough: Callable[[T], bool],
) -> T:
    """Return what `look` gives, if that is enough or the request can wait no longer.

    Otherwise the request pauses until one of the channels has news, and its view is called again.
    It does not wait if the process is stopping or the caller has no slot for a poll.
    """
    services, news = context.services, context.services.store.news
    wait_match = _WAIT.search(context.request.headers.get("Prefer", "")[:500])
    waited, stall_seconds = context.exchange.seconds_since_progress, services.settings.stall_seconds
    seconds = seconds_left(float(wait_match[1]), waited, stall_seconds) if wait_match else 0
    if not seconds:
        return look()
    context.check()
    with ExitStack() as held:
        # Listening begins before the look, so that no news can fall between the two.
        signal = held.enter_context(news.listening_to(channels))
        found = look()
        if is_enough(found) or news.is_closed:
            return found
        if not (slot := services.throttles.polls.take(context.caller)):
            return found
        held.enter_context(slot)
        raise Pause(NeedsSignal(signal, seconds, held.pop_all()))
