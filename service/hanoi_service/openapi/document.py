"""The OpenAPI document's paths, parameters and request bodies.

Throughout, `schemas` is the document's `components.schemas`: the shared JSON Schemas, by name.
"""

import inspect
from collections.abc import Mapping
from typing import Any

import yaml

from hanoi_contract.kinds import JOB_SCHEMAS
from hanoi_contract.problems import PROBLEMS
from hanoi_contract.schemas.answer_schema import reference
from hanoi_contract.schemas.request_fields import JsonSchema, Upload
from hanoi_contract.schemas.request_schema import RequestSchema
from hanoi_service import VERSION
from hanoi_service.http.lists import STREAM_TYPES
from hanoi_service.http.operations import Operation, View
from hanoi_service.http.responses import JSON
from hanoi_service.openapi.components import answer_components
from hanoi_service.routes import ALL_ROUTES

_TEXT = {"type": "string"}
_DESCRIPTION = (
    "Exact Tower of Hanoi moves, hints, enumerations and verdicts. Big integers are decimal "
    "strings in answers; requests take a number or a string. Errors are RFC 9457 problems. "
    "A key is needed only where the operator has set some."
)
_PREFER = {
    "name": "Prefer",
    "in": "header",
    "description": "`wait=N` holds the answer for up to N seconds (at most 30): until the job "
    "ends, the result's window is ready, or there is an event.",
    "schema": _TEXT,
    "example": "wait=5",
}
_JOB_ID = {"name": "id", "in": "path", "required": True, "schema": _TEXT}


def _reference_if_shared(schema: JsonSchema, schemas: JsonSchema) -> JsonSchema:
    """Return a reference to the component that equals `schema`, or else `schema` itself.

    Generated clients then get one type for a shared enum.
    """
    return next((reference(name) for name, shared in schemas.items() if shared == schema), schema)


def _body_schema(
    schema: type[RequestSchema[Any]], schemas: JsonSchema, **overrides: JsonSchema
) -> JsonSchema:
    """Return the JSON Schema of a request's body, in which an optional field may be null.

    `overrides` gives the JSON Schema to use for a field in place of its own.
    """
    properties = {}
    for name, field in schema.declared().items():
        forms = field.in_body.get("anyOf", [_reference_if_shared(field.in_body, schemas)])
        json_schema = field.in_body if field.required else {"anyOf": [*forms, {"type": "null"}]}
        properties[name] = {**overrides.get(name, json_schema), "description": field.description}
    required = [name for name, field in schema.declared().items() if field.required]
    body = {"type": "object", "properties": properties, "additionalProperties": False}
    return body | ({"required": required} if required else {})


def _query_parameters(schema: type[RequestSchema[Any]], schemas: JsonSchema) -> list[JsonSchema]:
    """Return a request's fields as query parameters, except for an upload."""
    return [
        {"name": name, "in": "query", "description": field.description}
        | {"schema": _reference_if_shared(field.in_query, schemas)}
        | ({"required": True} if field.required else {})
        | ({} if field.example is None else {"example": field.example})
        for name, field in schema.declared().items()
        if not isinstance(field, Upload)
    ]


def _header(description: str) -> JsonSchema:
    return {"description": description, "schema": _TEXT}


def _stream_types(operation: Operation[Any]) -> list[str]:
    """Return the media types of the streamed formats that the request may ask for."""
    assert operation.schema
    formats = operation.schema.declared()["format"].in_query["enum"]
    return [media_type for name, media_type in STREAM_TYPES.items() if name in formats]


def _success_responses(operation: Operation[Any]) -> JsonSchema:
    if not operation.answer:
        return {"204": {"description": "Done."}}
    if isinstance(operation.answer, str):
        return {"200": {"description": "OK.", "content": {operation.answer: {"schema": _TEXT}}}}
    answer: JsonSchema = {
        "description": "OK.",
        "content": {JSON: {"schema": reference(operation.answer.component())}},
    }
    if operation.streams:
        answer["content"] |= {media_type: {} for media_type in _stream_types(operation)}
        answer["headers"] = {
            "Link": _header("The next page, if its URL is under 2 KB."),
            "Hanoi-Items": _header("In a stream: how many items will come."),
        }
    return {"200": answer}


def _problem_statuses(operation: Operation[Any]) -> list[int]:
    """Return the statuses of the problems with which an operation may answer."""
    if operation.audience == "probes":
        return sorted(operation.more_statuses)
    statuses = {422, 429, 503} | ({401} if operation.needs_a_key else set())
    statuses |= {400, 413} if operation.method == "POST" else set()
    statuses |= {404} if "{id}" in operation.path else set()
    return sorted(statuses.union(operation.more_statuses))


def _problem_response(status: int) -> JsonSchema:
    names = ", ".join(name for name, (code, _) in PROBLEMS.items() if code == status)
    response = {
        "description": f"One of these problems: {names}.",
        "content": {"application/problem+json": {"schema": reference("Problem")}},
    }
    retry = {"Retry-After": _header("Seconds to wait, where waiting helps.")}
    return response | ({"headers": retry} if status in (409, 429, 503) else {})


def _operation_entry(
    operation: Operation[Any], view: View[Any], tag: str, schemas: JsonSchema
) -> JsonSchema:
    """Return an operation's entry under its path. Its request body is added to `schemas`."""
    summary, _, more = (inspect.getdoc(view) or "").partition("\n\n")
    entry: JsonSchema = {"operationId": operation.name, "tags": [tag], "summary": summary}
    if more:
        entry["description"] = " ".join(more.split())
    parameters: list[JsonSchema] = [_JOB_ID] if "{id}" in operation.path else []
    responses = _success_responses(operation)
    if operation.waits:
        parameters.append(_PREFER)
    if operation.submits_a_job:
        entry["requestBody"] = _job_body(schemas)
        responses = _job_responses(responses["200"])
    elif operation.method == "POST" and operation.schema and operation.schema.declared():
        name = operation.schema.__name__
        schemas[name] = _body_schema(operation.schema, schemas)
        content = {"schema": reference(name), "example": dict(operation.example)}
        entry["requestBody"] = {"required": True, "content": {JSON: content}}
    else:
        parameters += _query_parameters(operation.schema, schemas) if operation.schema else []
        if operation.stable:
            responses["304"] = {"description": "`If-None-Match` names this answer's `ETag`."}
    for status in _problem_statuses(operation):
        responses[str(status)] = {"$ref": f"#/components/responses/Problem{status}"}
    if not operation.needs_a_key:
        entry["security"] = []
    return entry | ({"parameters": parameters} if parameters else {}) | {"responses": responses}


def _job_body(schemas: JsonSchema) -> JsonSchema:
    """Return the request body of a submit, and add each kind's request to `schemas`."""
    for name, kind in JOB_SCHEMAS.items():
        constant = {"type": "string", "const": name}
        schemas[kind.request.__name__] = _body_schema(kind.request, schemas, kind=constant)
    kinds = {name: reference(kind.request.__name__) for name, kind in JOB_SCHEMAS.items()}
    mapping = {kind: schema["$ref"] for kind, schema in kinds.items()}
    schemas["JobRequest"] = {
        "oneOf": list(kinds.values()),
        "discriminator": {"propertyName": "kind", "mapping": mapping},
    }
    examples = {
        name: {"value": {"kind": name, **kind.example}} for name, kind in JOB_SCHEMAS.items()
    }
    return {
        "required": True,
        "content": {JSON: {"schema": reference("JobRequest"), "examples": examples}},
    }


def _job_responses(answer: Mapping[str, Any]) -> JsonSchema:
    """Return a submit's 200 and 202: `answer`, with links to the operations on the job."""
    headers = {"Location": _header("The job."), "Retry-After": _header("Seconds until a poll.")}
    links = {
        operation.name: {"operationId": operation.name, "parameters": {"id": "$response.body#/id"}}
        for routes in ALL_ROUTES
        for operation, _ in routes.views
        if "{id}" in operation.path
    }
    meanings = {"200": "The job has succeeded.", "202": "The job is accepted, and on disk."}
    return {
        status: {**answer, "description": meaning, "headers": headers, "links": links}
        for status, meaning in meanings.items()
    }


def openapi_document(server: str = "/") -> JsonSchema:
    """Return the whole document, for an API that is served at the URL `server`."""
    answers = (operation.answer for routes in ALL_ROUTES for operation, _ in routes.views)
    schemas = answer_components(answer for answer in answers if isinstance(answer, type))
    paths: dict[str, JsonSchema] = {}
    statuses: set[int] = set()
    for routes in ALL_ROUTES:
        for operation, view in routes.views:
            entry = _operation_entry(operation, view, routes.tag, schemas)
            paths.setdefault(operation.path, {})[operation.method.lower()] = entry
            statuses.update(_problem_statuses(operation))
    return {
        "openapi": "3.1.0",
        "info": {"title": "hanoi-service", "version": VERSION, "description": _DESCRIPTION},
        "servers": [{"url": server}],
        "security": [{}, {"bearer": []}],
        "tags": [{"name": routes.tag, "description": routes.description} for routes in ALL_ROUTES],
        "paths": paths,
        "components": {
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
            "responses": {f"Problem{code}": _problem_response(code) for code in sorted(statuses)},
            "schemas": schemas,
        },
    }


class _WithoutAnchors(yaml.SafeDumper):
    """A YAML dumper that writes a repeated value out in full, with no anchor and alias."""

    def ignore_aliases(self, _data: object) -> bool:
        return True


def openapi_yaml(server: str = "/") -> str:
    text = yaml.dump(
        openapi_document(server),
        Dumper=_WithoutAnchors,
        sort_keys=False,
        width=100,
        default_flow_style=None,
    )
    return f"# Written by `make spec` from the routes and schemas.\n{text}"
