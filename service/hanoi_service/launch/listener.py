"""The socket on which all the API's processes take connections."""

import errno
import socket

from hanoi_service.launch.send_queue import MOST_UNSENT_BYTES, cap_unsent_bytes
from hanoi_service.launch.supervisor import CannotStart

BACKLOG = 8192


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, on IPv4 if the host has both kinds of address.

    The host `::` takes both IPv4 and IPv6.
    """
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        listener = socket.create_server(
            address[:2], family=family, backlog=BACKLOG, dualstack_ipv6=address[0] == "::"
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(
                f"port {port} is already in use on {host}; "
                "stop the program that has it, or choose another with --port"
            ) from None
        raise CannotStart(f"cannot listen on {host} port {port}: {error}") from None
    cap_unsent_bytes(listener, MOST_UNSENT_BYTES)
    return listener
