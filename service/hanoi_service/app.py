"""The Flask app factory."""

import logging
import os
import sys

from flask import Flask, Response, request
from flask_cors import CORS
from werkzeug.exceptions import HTTPException, MethodNotAllowed, RequestedRangeNotSatisfiable

from hanoi_contract.problems import Problem, problem_for
from hanoi_core import HanoiError
from hanoi_core.serving import suggestion
from hanoi_jobs.connection import StoreUnavailable
from hanoi_jobs.logs import log_extra
from hanoi_jobs.settings import Settings
from hanoi_service.http.context import Services
from hanoi_service.http.exchange import CLIENT_LEFT, ClientLeft
from hanoi_service.http.lean_flask import LeanFlask
from hanoi_service.http.observing import with_observation
from hanoi_service.http.proxies import behind_proxies
from hanoi_service.http.responses import problem_response
from hanoi_service.http.standalone import waiting_in_its_thread
from hanoi_service.routes import ALL_ROUTES
from hanoi_service.site import mount_site

_EXPOSED_HEADERS = ["ETag", "Hanoi-Items", "Link", "Location", "Retry-After", "X-Request-Id"]

log = logging.getLogger("hanoi.http")


def create_app(settings: Settings | None = None) -> Flask:
    """Build the Flask app, with its `Services` in `app.extensions["hanoi"]`.

    The settings default to the environment's. This also sets the whole process's limit on the
    digits of an integer in text.
    """
    settings = settings or Settings.for_a_server(os.environ)
    sys.set_int_max_str_digits(max(settings.max_digits, sys.int_info.str_digits_check_threshold))
    app = LeanFlask("hanoi_service")
    app.url_map.merge_slashes = False
    services = Services(settings)
    for routes in ALL_ROUTES:
        routes.mount(app, services)
    mount_site(app)
    if settings.cors_origins:
        # Registered first, so that it runs after the CORS headers have been added.
        app.after_request(_vary_by_origin)
        CORS(app, origins=list(settings.cors_origins), expose_headers=_EXPOSED_HEADERS, max_age=600)
    app.register_error_handler(Exception, _answer_error)
    app.register_error_handler(ClientLeft, lambda _: Response(status=CLIENT_LEFT))
    app.extensions["hanoi"] = services
    wrapped = with_observation(behind_proxies(settings.proxies, app.wsgi_app), services.metrics)
    app.wsgi_app = waiting_in_its_thread(wrapped, settings)  # type: ignore[method-assign,assignment]
    return app


def _vary_by_origin(response: Response) -> Response:
    """Add `Origin` to the `Vary` header.

    Otherwise a cache could give a listed origin the answer that was meant for an unlisted one, or
    for a request with no origin.
    """
    names = {name.strip() for line in response.headers.getlist("Vary") for name in line.split(",")}
    response.headers["Vary"] = ", ".join(sorted(names | {"Origin"}))
    return response


def _answer_error(error: Exception) -> Response:
    """Turn any error into a problem+json response, and log those that an operator must mend."""
    problem = _as_problem(error)
    if isinstance(problem, StoreUnavailable) or problem.body["type"] == "/problems/disk-full":
        log.warning("%s", problem, extra=log_extra(**request.environ["hanoi.log"]))
    response = problem_response(problem, request.script_root)
    if isinstance(error, RequestedRangeNotSatisfiable):
        response.headers["Content-Range"] = f"bytes */{error.length}"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _as_problem(error: Exception) -> Problem:
    """Return the problem to show for an error. An unexpected error is logged and not shown."""
    if isinstance(error, Problem):
        return error
    if isinstance(error, HanoiError):
        return problem_for(error)
    if isinstance(error, MethodNotAllowed):
        return Problem("method-not-allowed", f"use {', '.join(sorted(error.valid_methods or ()))}")
    if isinstance(error, RequestedRangeNotSatisfiable):
        return Problem("bad-range", f"the file has {error.length} bytes")
    if isinstance(error, HTTPException) and error.code == 404:
        paths = {operation.path for routes in ALL_ROUTES for operation, _ in routes.views}
        return Problem("not-found", f"/docs lists the routes{suggestion(request.path, paths)}")
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return Problem("unreadable-body", error.description or error.name)
    log.error("request raised", exc_info=error, extra=log_extra(**request.environ["hanoi.log"]))
    return Problem("internal-error", "the log has the cause under this answer's X-Request-Id")
