"""A few threads for blocking work, shared fairly among callers."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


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
