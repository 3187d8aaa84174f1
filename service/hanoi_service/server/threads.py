"""A few threads for blocking work, shared fairly among callers."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class Threads:
    """A caller may use half of them. So its burst waits in line, and others do not wait behind."""

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, name)
        self._shares: defaultdict[str | None, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(count // 2)
        )

    async def run(self, caller: str | None, work: Callable[[], T]) -> T:
        async with self._shares[caller]:
            return await asyncio.get_running_loop().run_in_executor(self._executor, work)
