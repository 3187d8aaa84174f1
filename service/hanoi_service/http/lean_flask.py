"""Flask without the steps of a request that this service has no use for."""

from collections.abc import Iterable
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request, Response
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import MapAdapter

_NO_SESSION = NullSession()


class _NoSessions(SessionInterface):
    def open_session(self, app: Flask, request: Request) -> NullSession:
        return _NO_SESSION


class LeanFlask(Flask):
    """An app that has no sessions, and routes a request by its method and path alone."""

    session_interface = _NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Return a router that knows no host name. Every link and redirect of ours is relative."""
        if request is None:
            return None
        root, path, method = request.root_path, request.path, request.method
        return MapAdapter(self.url_map, "", root, "", request.scheme, path, method)


class WholeResponse(Response):
    """A response whose body is bytes, and whose headers need no mending before they are sent."""

    def get_wsgi_response(
        self, environ: WSGIEnvironment
    ) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        body = [] if environ["REQUEST_METHOD"] == "HEAD" else list(self.iter_encoded())
        return body, self.status, self.headers.to_wsgi_list()
