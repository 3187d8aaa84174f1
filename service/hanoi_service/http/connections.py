"""What Linux knows about this process's connections to its clients.

granian gives an app no access to its socket, and does not say when a client has gone. So this asks
the kernel about each open file. Elsewhere it finds nothing.
"""

import os
import socket
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from hanoi_jobs.problems import Problem

# From `struct tcp_info`.
_TCP_INFO = struct.Struct("=B43xI4xI64xQQ8xI")
_ESTABLISHED = 1
_CLOCK_ERROR_MS = 50
_LONGEST_DELAY_MS = 10_000
_USUAL_DELAY_MS = 200
_CHECK_SECONDS = 0.25


class Activity(NamedTuple):
    """Of one connection."""

    state: int
    ms_since_sending: int
    ms_since_receiving: int
    bytes_delivered: int
    bytes_received: int
    bytes_unsent: int

    @classmethod
    def of(cls, connection: socket.socket) -> "Activity":
        info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
        return cls(*_TCP_INFO.unpack(info.ljust(_TCP_INFO.size, b"\0")))

    @property
    def ms_silent(self) -> int:
        return min(self.ms_since_sending, self.ms_since_receiving)

    @property
    def awaits_an_answer(self) -> bool:
        is_last_to_speak = self.bytes_received and self.ms_since_receiving <= self.ms_since_sending
        return bool(self.state == _ESTABLISHED and is_last_to_speak)

    @property
    def may_have_been_answered(self) -> bool:
        """The kernel's clock is coarse: a quick answer bears the same time as its request."""
        return bool(self.bytes_delivered) and self.ms_since_receiving == self.ms_since_sending


@cache
def kernel_tells() -> bool:
    """Other systems, and some sandboxes that pass for Linux, do not keep these figures."""
    if sys.platform != "linux":
        return False
    with (
        suppress(OSError),
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_connection(server.getsockname()) as client,
        server.accept()[0] as served,
    ):
        client.sendall(b"?")
        time.sleep(0.03)
        activity = Activity.of(served)
        return activity.bytes_received == 1 and activity.ms_since_sending > 0
    return False


def open_files() -> list[str]:
    return os.listdir("/proc/self/fd")  # noqa: PTH208 (thousands of paths would be slow)


def connections_to(port: int) -> Iterator[tuple[socket.socket, Activity]]:
    """Each socket is good until the next one is taken."""
    for descriptor in reversed(open_files()):
        # A descriptor may close at any moment, and many are not our clients.
        with suppress(OSError), _copy_of(int(descriptor)) as connection:
            if connection.family != socket.AF_UNIX and connection.getsockname()[1] == port:
                connection.getpeername()  # It raises for the listening socket.
                yield connection, Activity.of(connection)


def _copy_of(descriptor: int) -> socket.socket:
    """A copy, so that the number cannot come to mean another connection meanwhile."""
    copy = os.dup(descriptor)
    try:
        return socket.socket(fileno=copy)
    except OSError:
        os.close(copy)
        raise


class Client:
    """The sender of one request, which has just been received whole.

    Its connection is not known. It has surely gone once no connection is left that could be its
    own: one that has sent that much, fell silent about then, and has had no answer since.
    """

    def __init__(self, port: int | None, body_bytes: int = 0) -> None:
        self._port, self._body_bytes = port, body_bytes
        self._since = time.monotonic()
        self._next_check = self._since + _CHECK_SECONDS

    @property
    def seconds_waited(self) -> float:
        return time.monotonic() - self._since

    def has_gone(self, strictly: bool = False) -> bool:
        """`strictly` is for when it is safer to refuse a client that is still there."""
        if self._port is None:
            return False
        waited_ms = self.seconds_waited * 1000

        def may_be_ours(activity: Activity) -> bool:
            ms_now = self.seconds_waited * 1000
            is_doubtful = strictly and activity.may_have_been_answered
            delay_ms = _USUAL_DELAY_MS if is_doubtful else _LONGEST_DELAY_MS
            return (
                activity.awaits_an_answer
                and activity.bytes_received >= self._body_bytes
                and activity.ms_since_sending >= waited_ms - _CLOCK_ERROR_MS
                and activity.ms_since_receiving <= ms_now + delay_ms
            )

        return not any(may_be_ours(activity) for _, activity in connections_to(self._port))

    def check(self) -> None:
        """Stop work that nobody waits for. It is cheap, and spends a tenth of the time at most."""
        if (began := time.monotonic()) > self._next_check:
            if self.has_gone():
                raise Problem("busy", "the connection closed before the answer was ready", 1)
            ended = time.monotonic()
            self._next_check = ended + max(_CHECK_SECONDS, 10 * (ended - began))
