"""The path of a request to the Flask app, and of its answer back to the client.

`http/exchange.py` explains how the app pauses a request.
"""

import asyncio
from functools import partial
from typing import cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from aiohttp import web

from hanoi_service.http.context import Services
from hanoi_service.http.exchange import CLIENT_LEFT, Exchange, NeedsBody, NeedsThread
from hanoi_service.routes import ALL_ROUTES
from hanoi_service.server import wsgi
from hanoi_service.server.connection import ClientConnection
from hanoi_service.server.streams import Streams
from hanoi_service.server.threads import LoopTurns, Threads
from hanoi_service.server.uploads import has_a_tiny_body, receive_body

_THREADS_IN_A_POOL = 12
# These get threads of their own, so that a slow Redis does not hold up the direct routes.
_PATHS_THAT_USE_REDIS = ("/v1/jobs", "/v1/events", "/readyz", "/metrics")
_BRIEF_PATHS = {each.path for routes in ALL_ROUTES for each, _ in routes.views if each.may_be_brief}
MOST_BRIEF_FIELD_BYTES = 1024
_MOST_BRIEF_HEADER_BYTES = 4096


class Front:
    """The handler of every request, which stands in front of the Flask app.

    All waiting is done here, in the event loop. So is brief work, for which a thread would cost as
    much again. A thread is used only while the app does other work.
    """

    def __init__(self, app: WSGIApplication, services: Services) -> None:
        self._app, self._services = app, services
        self._loop_turns = LoopTurns()
        self._direct_threads = Threads("direct", _THREADS_IN_A_POOL)
        self._redis_threads = Threads("redis", _THREADS_IN_A_POOL)
        self._streams = Streams(services.settings.stall_seconds, services.throttles.computations)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        """Return the app's answer to a request. A stream has been sent by the time this returns."""
        connection = cast(ClientConnection, request.protocol)
        exchange = Exchange(is_body_unread=request.body_exists)
        with connection.answering(exchange):
            with exchange.held:
                status, headers, body = await self._ask_the_app(request, connection, exchange)
            if status == CLIENT_LEFT:
                connection.force_close()
            response = (
                web.Response(status=status, headers=headers, body=body)
                if isinstance(body, bytes)
                else web.StreamResponse(status=status, headers=headers)
            )
            # Or else the client's next request would be taken for the rest of this one's body.
            if not request.content.is_eof():
                response.force_close()
            if not isinstance(body, bytes):
                with connection.streaming():
                    await self._streams.send(request, response, body, exchange)
        if connection.is_on_its_last_answer:
            response.force_close()
        return response

    async def _ask_the_app(
        self, request: web.BaseRequest, connection: ClientConnection, exchange: Exchange
    ) -> wsgi.AppAnswer:
        """Call the app until it answers. Each time that it pauses, wait for what it needs."""
        environ, settings = wsgi.environ_of(request, exchange), self._services.settings
        if has_a_tiny_body(request):
            await receive_body(request, environ, settings)
        exchange.is_in_the_loop = _may_be_brief(request, environ)
        while not isinstance(outcome := await self._call(environ, exchange), wsgi.AppAnswer):
            exchange.is_in_the_loop = False
            if isinstance(outcome, NeedsThread):
                continue
            with outcome.held_meanwhile:
                if isinstance(outcome, NeedsBody):
                    await receive_body(request, environ, settings)
                else:
                    await asyncio.wait(
                        [asyncio.wrap_future(outcome.signal), connection.abandoned],
                        timeout=outcome.seconds,
                        return_when=asyncio.FIRST_COMPLETED,
                    )
        return outcome

    async def _call(self, environ: WSGIEnvironment, exchange: Exchange) -> wsgi.Outcome:
        """Call the app once: in the loop, or in a thread of the pool for the request's path."""
        uses_redis = environ["PATH_INFO"].startswith(_PATHS_THAT_USE_REDIS)
        threads = self._redis_threads if uses_redis else self._direct_threads
        runner = self._loop_turns if exchange.is_in_the_loop else threads
        caller = self._services.access.identify(environ)
        return await runner.run(caller, partial(wsgi.call, self._app, environ))


def _may_be_brief(request: web.BaseRequest, environ: WSGIEnvironment) -> bool:
    """Return whether a request is for a route that may be brief, and is small enough to read."""
    return (
        environ["PATH_INFO"] in _BRIEF_PATHS
        and not Exchange.of(environ).is_body_unread
        and len(environ["QUERY_STRING"]) + (request.content_length or 0) <= MOST_BRIEF_FIELD_BYTES
        and sum(len(value) for _, value in request.raw_headers) <= _MOST_BRIEF_HEADER_BYTES
    )
