"""What a browser asks for: the page, the API docs, and the OpenAPI document."""

from functools import lru_cache

from flask import Flask, Response, abort, render_template, request
from flask_swagger_ui import get_swaggerui_blueprint

from hanoi_contract.problems import PROBLEMS
from hanoi_service.openapi.document import openapi_yaml

_OWN_CONTENT_ONLY = "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"
_DOCS_OPTIONS = {
    "dom_id": "#swagger-ui",
    "layout": "BaseLayout",
    "deepLinking": True,
    # Colouring an answer takes several nodes for each value, which can freeze the tab.
    "syntaxHighlight": False,
    # Otherwise the docs would send the document's address to another site.
    "validatorUrl": None,
}


def mount_site(app: Flask) -> None:
    """Add the routes of the page, the API docs, the OpenAPI document and the problem types."""
    cached_openapi_yaml = lru_cache(maxsize=8)(openapi_yaml)

    # These come before the blueprint's own page, which would know nothing of a proxy's prefix.
    @app.get("/docs")
    @app.get("/docs/")
    @app.get("/docs/index.html")
    def docs() -> str:
        root = request.script_root
        options = _DOCS_OPTIONS | {"url": f"{root}/openapi.yaml"}
        return render_template("docs.html", root=root, options=options)

    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml"))

    @app.get("/")
    def page() -> Response:
        response = app.send_static_file("index.html")
        response.headers["Content-Security-Policy"] = _OWN_CONTENT_ONLY
        return response

    @app.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(
            cached_openapi_yaml(request.script_root or "/"), content_type="application/yaml"
        )

    @app.get("/problems/<name>")
    def problem(name: str) -> Response:
        status, title = PROBLEMS.get(name) or abort(404)
        return Response(f"{name} (HTTP {status}): {title}.\n", mimetype="text/plain")
