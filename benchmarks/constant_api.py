"""The real server with one more route: `/constant/N` streams N fresh copies of one block."""

import os
import sys

from flask import Response, request

from hanoi_core.rendering.style import BLOCK_BYTES
from hanoi_jobs.settings import Settings
from hanoi_service.app import create_app
from hanoi_service.http.exchange import Exchange
from hanoi_service.launch.listener import listen
from hanoi_service.server.process import serve


def app_with_constant_blocks(settings):
    app, block = create_app(settings), bytearray(b"1AC\n" * (BLOCK_BYTES // 4))

    @app.get("/constant/<int:blocks>")
    def constant(blocks):
        Exchange.of(request.environ).is_stream = True
        return Response(bytes(block) for _ in range(blocks))

    return app


if __name__ == "__main__":
    listener = listen("127.0.0.1", int(sys.argv[1]))
    serve(listener, Settings.from_environment(os.environ), app_with_constant_blocks)
