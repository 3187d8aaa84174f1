"""The answers' schemas as OpenAPI components, by way of apispec."""

import inspect
from collections.abc import Iterable
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow.fields import Field

from hanoi_contract.kinds import JOB_SCHEMAS
from hanoi_contract.schemas.answer_schema import AnswerSchema, Member, reference
from hanoi_contract.schemas.problem_schema import ProblemSchema
from hanoi_contract.schemas.request_fields import JsonSchema
from hanoi_core.serving import FORMATS


def _class_of(schema: Any) -> type[AnswerSchema]:
    found = resolve_schema_cls(schema)
    assert isinstance(found, type) and issubclass(found, AnswerSchema)
    return found


class _Converter(OpenAPIConverter):
    """A converter that adds what apispec cannot know.

    That is a `Member`'s type, and a schema's description and example.
    """

    def field2property(self, field: Field[Any]) -> JsonSchema:
        if not isinstance(field, Member):
            return super().field2property(field)
        json_schema = field.json_schema
        if field.component:
            if field.component not in self.spec.components.schemas:
                self.spec.components.schema(field.component, json_schema)
            json_schema = reference(field.component)
        if field.allow_none:
            json_schema = {"anyOf": [json_schema, {"type": "null"}]}
        return json_schema | dict(field.metadata)

    def schema2jsonschema(self, schema: Any) -> JsonSchema:
        schema_class = _class_of(schema)
        converted = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        # Later releases may add members.
        converted.pop("additionalProperties", None)
        about = {"description": " ".join((inspect.getdoc(schema_class) or "").split())}
        return {
            **converted,
            **about,
            **({"examples": [schema_class.example]} if schema_class.example else {}),
        }


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


def answer_components(answers: Iterable[type[AnswerSchema]]) -> JsonSchema:
    """Return the components of these answers, of those nested in them, and of every job kind."""
    plugin = _Plugin(schema_name_resolver=lambda schema: _class_of(schema).component())
    spec = APISpec("", "", "3.1.0", plugins=[plugin])
    converter = plugin.converter
    assert converter
    for schema in (*answers, ProblemSchema, *(kind.item for kind in JOB_SCHEMAS.values())):
        converter.resolve_nested_schema(schema)
    # One `Summary` component holds the members of every kind's summary.
    members = {
        name: member
        for kind in JOB_SCHEMAS.values()
        if kind.summary
        for name, member in converter.schema2jsonschema(kind.summary())["properties"].items()
    }
    summary = {
        "type": "object",
        "description": "Each kind has its own members.",
        "properties": members,
    }
    return {
        **spec.components.schemas,
        "Summary": summary,
        "Format": {"type": "string", "enum": list(FORMATS)},
    }
