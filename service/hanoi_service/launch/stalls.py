"""Close connections on which nothing has moved for too long.

granian has no timeout on writes or on bodies, and gives an app no access to its socket. So this
asks Linux about each of the process's own connections. Elsewhere it does nothing.
"""

import os
import socket
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

# From `struct tcp_info`: milliseconds since data was last sent and last received; bytes received.
_ACTIVITY = struct.Struct("=44xI4xI72xQ")
_SLOWEST_UPLOAD_BYTES_A_MS = 1


def watch_for_stalls(port: int, seconds: int) -> None:
    def watch() -> None:
        while True:
            time.sleep(min(2, seconds / 4))
            for descriptor in Path("/proc/self/fd").iterdir():
                # A descriptor may close at any moment, and most are not our clients.
                with suppress(OSError):
                    _close_if_stalled(int(descriptor.name), port, seconds)

    if sys.platform == "linux":
        Thread(target=watch, name="stalls", daemon=True).start()


def _close_if_stalled(descriptor: int, port: int, seconds: int) -> None:
    # A copy, so that the number cannot come to mean another connection meanwhile.
    copy = os.dup(descriptor)
    try:
        connection = socket.socket(fileno=copy)
    except OSError:
        os.close(copy)
        raise
    with connection:
        if connection.family == socket.AF_UNIX or connection.getsockname()[1] != port:
            return
        connection.getpeername()  # It raises for the listening socket.
        info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _ACTIVITY.size)
        unanswered, unheard, received = _ACTIVITY.unpack(info.ljust(_ACTIVITY.size, b"\xff"))
        silent = min(unanswered, unheard) > seconds * 1000
        # Twice the time, since a connection may have been idle before its request began.
        trickling = unanswered > max(2 * seconds * 1000, received / _SLOWEST_UPLOAD_BYTES_A_MS)
        if silent or trickling:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.shutdown(socket.SHUT_RDWR)
