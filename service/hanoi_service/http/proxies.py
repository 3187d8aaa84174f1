"""WSGI middleware for a service behind `HANOI_PROXIES` proxies."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

# The prefix goes into links, headers and pages, so nothing but a plain path is taken.
_PREFIX = re.compile(r"(?:/[\w~-][\w.~-]{0,99}){0,10}", re.ASCII)


def behind_proxies(proxies: int, app: WSGIApplication) -> WSGIApplication:
    """Wrap `app` to trust the forwarding headers of this many proxies. With none, return `app`.

    Each proxy adds to `X-Forwarded-For`. The nearest one says what the scheme and prefix are.
    """

    def with_a_plain_prefix(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        prefix = environ.get("SCRIPT_NAME", "").rstrip("/")
        environ["SCRIPT_NAME"] = prefix if _PREFIX.fullmatch(prefix) else ""
        return app(environ, start)

    return ProxyFix(with_a_plain_prefix, x_for=proxies, x_proto=1, x_prefix=1) if proxies else app
