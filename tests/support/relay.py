"""A TCP relay on loopback, for a network that can be cut or pointed elsewhere."""

import socket
from contextlib import suppress
from threading import Event, Thread


class Relay:
    """New connections go to the unix socket `target`. Open ones stay where they are."""

    def __init__(self, target):
        self.target = target
        self.passing = Event()
        """While it is clear, nothing gets through, and nothing is closed."""
        self.passing.set()
        self._open, self._silenced = set(), set()
        self._server = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._server.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()
        self.passing.set()

    def silence_open_connections(self):
        """As a firewall that forgets them: what they send is lost. New connections work."""
        self._silenced |= self._open

    def _accept(self):
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=self._server.accept()[:1], daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client, socket.socket(socket.AF_UNIX) as server:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.connect(str(self.target))
            self._open |= {client, server}
            back = Thread(target=self._copy, args=(server, client), daemon=True)
            back.start()
            self._copy(client, server)
            back.join()

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self.passing.wait()
                if source not in self._silenced:
                    target.sendall(data)
        if source in self._silenced:
            return
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
