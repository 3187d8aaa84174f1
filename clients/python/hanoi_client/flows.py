"""*Flows*: generators that hold the logic and do no I/O, so that one serves both kinds of client.

A flow yields what it needs, and a client's driver does that and sends the outcome back:

- An `httpx.Request` is sent, and gives its `httpx.Response`, whose body is still unread.
- `READ` gives the next bytes of the latest response, as they were sent; b"" at its end.
- A `Sleep` is slept.
- A list holds items for the caller, and the flow goes on when those have been taken.

An error of the network is thrown into the flow.
"""

from collections.abc import Generator
from enum import Enum
from typing import Any, NamedTuple, TypeVar

import httpx

T = TypeVar("T")


class Read(Enum):
    READ = "read"


READ = Read.READ


class Sleep(NamedTuple):
    seconds: float


Flow = Generator[httpx.Request | Read | Sleep | list[Any], Any, T]


def as_one_item(flow: Flow[Any]) -> Flow[None]:
    """Return a flow that hands what `flow` returns to the caller, as its only item."""
    yield [(yield from flow)]
