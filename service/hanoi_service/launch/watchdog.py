"""Close connections on which nothing moves. granian has no timeout on writes or on bodies."""

import socket
import struct
import time
from contextlib import suppress
from threading import Thread

from hanoi_service.http.connections import Activity, connections_to, kernel_tells, open_files

_SLOWEST_UPLOAD_BYTES_A_MS = 1
_TICK_SECONDS = 0.25


def watch_connections(port: int, stall_seconds: int, most_connections: int) -> None:
    def watch() -> None:
        next_round = 0.0
        while True:
            time.sleep(_TICK_SECONDS)
            with suppress(OSError):
                if len(open_files()) > most_connections * 0.9:
                    _make_room(port, keep=int(most_connections * 0.7))
                if (began := time.monotonic()) > next_round:
                    _close_stalled(port, stall_seconds * 1000)
                    next_round = began + max(stall_seconds / 8, 20 * (time.monotonic() - began))

    if kernel_tells():
        Thread(target=watch, name="watchdog", daemon=True).start()


def _close_stalled(port: int, longest_ms: int) -> None:
    for connection, activity in connections_to(port):
        # Twice the time, since a connection may have been idle before its request began.
        upload_ms = max(2 * longest_ms, activity.bytes_received / _SLOWEST_UPLOAD_BYTES_A_MS)
        if activity.ms_silent > longest_ms or activity.ms_since_sending > upload_ms:
            _close(connection)


def _make_room(port: int, keep: int) -> None:
    """Idle connections go first, the longest silent of them first."""
    began = time.monotonic()

    def worth(activity: Activity) -> tuple[bool, float]:
        is_busy = activity.awaits_an_answer or activity.bytes_unsent > 0
        return is_busy, time.monotonic() - began - activity.ms_silent / 1000

    worths = sorted(worth(activity) for _, activity in connections_to(port))
    if (excess := len(worths) - keep) > 0:
        for connection, activity in connections_to(port):
            if worth(activity) <= worths[excess]:
                _close(connection)


def _close(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.shutdown(socket.SHUT_RDWR)
