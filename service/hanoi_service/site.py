"""What a browser asks for: the page, the API docs, and the OpenAPI document."""

from functools import cache

from flask import Flask, Response, abort
from flask_swagger_ui import get_swaggerui_blueprint

from hanoi_jobs.problems import PROBLEMS
from hanoi_service.openapi.document import openapi_yaml

_OWN_CONTENT_ONLY = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"


def mount_site(app: Flask) -> None:
    spec = cache(openapi_yaml)
    # Without validatorUrl=None the docs would send the document's address to another site.
    options = {"app_name": "hanoi-service API", "layout": "BaseLayout", "validatorUrl": None}
    docs = get_swaggerui_blueprint("/docs", "/openapi.yaml", options)
    app.register_blueprint(docs)
    app.add_url_rule("/docs", "docs", app.view_functions[f"{docs.name}.show"])

    @app.get("/")
    def page() -> Response:
        response = app.send_static_file("index.html")
        response.headers["Content-Security-Policy"] = _OWN_CONTENT_ONLY
        return response

    @app.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(spec(), content_type="application/yaml")

    @app.get("/problems/<name>")
    def problem(name: str) -> Response:
        status, title = PROBLEMS.get(name) or abort(404)
        return Response(f"{name} (HTTP {status}): {title}.\n", mimetype="text/plain")
