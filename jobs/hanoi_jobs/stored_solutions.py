"""A job's rows, as a sample needs them. The offline commands import this, so it needs no Celery."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hanoi_core.serving import Rows


class StoredSolutions(NamedTuple):
    """A finished job's rows, to be drawn from."""

    total: int
    runs: Callable[[int, int], Iterator[Rows]]
    """A function that gives the rows of a window, from its offset and count."""
    usual_moves: int | None
