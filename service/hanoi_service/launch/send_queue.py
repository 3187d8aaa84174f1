"""The bytes that the system has taken from us for a connection, and has yet to deliver."""

import fcntl
import socket
import struct
import sys
import termios
from contextlib import suppress

MOST_UNSENT_BYTES = 256 * 1024
"""The cap on each connection. Without it, thousands that read nothing could each hold megabytes."""
NO_CAP = 2**31 - 1
# Some builds of Python lack these names. The numbers are those of tcp.h and of macOS's socket.h.
_TCP_NOTSENT_LOWAT = 0x201 if sys.platform == "darwin" else 25
_SO_NWRITE = 0x1024


def cap_unsent_bytes(connection: socket.socket, most: int) -> None:
    """Set how many unsent bytes the system may hold. Connections inherit a listener's cap."""
    with suppress(OSError):  # Some sandboxes lack the option, and the connection may have closed.
        connection.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, most)


def undelivered_bytes(connection: socket.socket) -> int | None:
    """Return how many bytes the client has not acknowledged, or None if the system does not say."""
    with suppress(OSError, ValueError):
        if sys.platform == "darwin":
            return connection.getsockopt(socket.SOL_SOCKET, _SO_NWRITE)
        return int(*struct.unpack("i", fcntl.ioctl(connection, termios.TIOCOUTQ, bytes(4))))
    return None
