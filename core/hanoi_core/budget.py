"""One budget for all work that can run long: reading, replay, search and counting.

Work is measured in *steps*: a step is about one move, line or position handled. An `Effort` says
how much is allowed, and a `Budget` counts what one call has spent of it.

A request's budget runs out, and the caller is sent to a job. A job's budget does not, but each
charge calls the job's `progress`, which notices a cancel.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from hanoi_core.errors import NeedsSearch

T = TypeVar("T")

QUICK_STATES = 1 << 20
MOST_STATES = 1 << 30
# Above what the longest answer costs to grade, so that a request can always do that.
QUICK_STEPS = 1 << 27
_ITEMS_PER_CHARGE = 1024


def _ignore(_done: int) -> None:
    pass


@dataclass(frozen=True)
class Effort:
    """How much work a caller allows, and whom to tell how it is going."""

    states: int = QUICK_STATES
    """The most positions that a plain search may range over. Other searches get as much time."""
    progress: Callable[[int], None] = _ignore
    """A callback that is often told how far the work has come. It may raise to stop the work."""
    steps: int | None = None
    """The most moves, lines and positions that one call may handle; None for any number.

    Work is counted and not timed, so that a busy machine gives the same answer as an idle one.
    """

    countdown: Callable[[int], None] = _ignore
    """A callback that is told how many rounds are left, after each round of a search that knows."""

    def allows(self, states: int) -> bool:
        """Return whether a search may range over this many positions."""
        return states <= self.states


QUICK = Effort(steps=QUICK_STEPS)
"""The effort of a request, and the library's default."""
THOROUGH = Effort(states=MOST_STATES)
"""The effort of a job: the largest search that is supported, and any number of steps."""


def _do_nothing() -> None:
    pass


_Hook = Callable[[], None]
_hooks: ContextVar[tuple[_Hook, _Hook]] = ContextVar("hooks", default=(_do_nothing, _do_nothing))


@contextmanager
def supervised(check: _Hook = _do_nothing, before_slow_work: _Hook = _do_nothing) -> Iterator[None]:
    """Let a server watch over the work that this thread does inside the `with` block.

    `check` is called whenever a budget is charged, and `before_slow_work` before work that proves
    not to be cached. Either may raise to stop the work.
    """
    token = _hooks.set((check, before_slow_work))
    try:
        yield
    finally:
        _hooks.reset(token)


def check_still_wanted() -> None:
    _hooks.get()[0]()


def announce_slow_work() -> None:
    _hooks.get()[1]()


class Budget:
    """The work that one call has spent of its `Effort`. Every long loop charges it as it goes."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.spent = 0
        self.done = 0
        """The figure given to `progress`, such as moves known to be needed, or lines audited."""

    def charge(self, steps: int) -> None:
        """Spend some steps and report progress. Raise `NeedsSearch` if they pass the limit."""
        self.spent += steps
        limit = self.effort.steps
        if limit is not None and self.spent > limit:
            raise NeedsSearch(f"the work takes more than {limit:,} steps")
        self.effort.progress(self.done)
        check_still_wanted()

    def charged(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items, and charge one step for each. They are read ahead in batches."""
        remaining = iter(items)
        while batch := list(islice(remaining, _ITEMS_PER_CHARGE)):
            self.charge(len(batch))
            yield from batch
