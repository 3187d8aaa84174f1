"""Where work runs: in a few threads, or in the event loop. Callers share each fairly."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_CALLS_IN_A_ROUND = 4


class Threads:
    """A pool of threads, of which one caller may use half.

    So one caller's burst waits in the event loop, and other callers do not wait behind it.
    """

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)
        self._shares: defaultdict[str | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(count // 2)
        )

    async def run(self, caller: str | None, work: Callable[[], T]) -> T:
        """Return what `work` returns in a thread. Requests with no caller have one share."""
        async with self._shares[caller]:
            return await asyncio.get_running_loop().run_in_executor(self._executor, work)


class LoopTurns:
    """A runner of brief work in the event loop, of which one caller gets a few calls in a round."""

    def __init__(self) -> None:
        self._shares: defaultdict[str | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_CALLS_IN_A_ROUND)
        )

    async def run(self, caller: str | None, work: Callable[[], T]) -> T:
        share = self._shares[caller]
        await share.acquire()
        asyncio.get_running_loop().call_soon(share.release)
        return work()
