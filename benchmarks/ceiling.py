"""The ceiling: a bare socket that sends one constant buffer, as HTTP chunks. `/SIZE/N` gives N."""

import socket
import sys

BLOCK_SIZES = (1 << 16, 1 << 18, 1 << 20)


def serve(port):
    with socket.create_server(("127.0.0.1", port)) as server:
        while True:
            with server.accept()[0] as client:
                size, blocks = map(int, client.recv(4096).split()[1].split(b"/")[1:])
                chunk = b"%x\r\n%b\r\n" % (size, b"1AC\n" * (size // 4))
                client.sendall(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
                for _ in range(blocks):
                    client.sendall(chunk)
                client.sendall(b"0\r\n\r\n")


if __name__ == "__main__":
    serve(int(sys.argv[1]))
