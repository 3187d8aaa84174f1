"""HTTP on a bare socket, for clients that misbehave."""

import http.client
import socket
from contextlib import suppress
from functools import partial
from types import SimpleNamespace


def connected(stack, held, request=""):
    """A connection that has sent `request`, whose line ends are written as `\\n`."""
    connection = held.enter_context(socket.socket())
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(90)
    connection.connect(("127.0.0.1", stack.port))
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


def head(line, **headers):
    named = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in headers.items())
    return f"{line} HTTP/1.1\nHost: x\n{named}\n"


def status(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[9:])


def answer(connection):
    """The next answer's status and body. Nothing after it is read."""

    unbuffered = SimpleNamespace(makefile=partial(connection.makefile, buffering=1))
    with http.client.HTTPResponse(unbuffered) as response:
        response.begin()
        return response.status, response.read()


def is_closed(connection):
    """It waits for the server to send something or close."""
    with suppress(ConnectionError):
        return not connection.recv(1)
    return True
