"""The base of every answer's schema. One schema both dumps an answer and documents it.

A *member* is one key of an answer, with its value. A *component* is a schema that has a name in the
OpenAPI document, such as `Position`. `text`, `integer` and the like each declare a member.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, ClassVar, cast

from marshmallow import Schema, fields, missing

from hanoi_contract.schemas.request_fields import POSITION_SCHEMA, JsonSchema
from hanoi_core.serving import to_digits

# Spelled out, since generators take a bare object for one with no members.
ANY_OBJECT = {"type": "object", "additionalProperties": True}
DIGITS = {"type": "string", "pattern": "^[0-9]+$"}

_Conversion = Callable[[Any], Any]


class AnswerSchema(Schema):
    """A schema that dumps an object or a dict. A subclass's docstring goes into OpenAPI."""

    optional: ClassVar[tuple[str, ...]] = ()
    """The members that are left out when they have no value. All others are always there."""
    example: ClassVar[JsonSchema | None] = None

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        """Mark each member that is not `optional` as required, for the OpenAPI document."""
        field_obj.required = field_name not in self.optional

    @classmethod
    def component(cls) -> str:
        """Return the schema's name in the OpenAPI document."""
        return cls.__name__.removesuffix("Schema")

    @classmethod
    def to_answer(cls, value: object) -> dict[str, Any]:
        """Dump an object or a dict as an answer, ready to be written as JSON.

        A member that a dict lacks gets its `dump_default`, or is left out. Marshmallow's `dump` is
        not used because it makes three calls for each member, and a hint has 40.
        """
        members = value if isinstance(value, dict) else None
        answer: dict[str, Any] = {}
        for name, key, default, convert in _members_of(cls):
            member = getattr(value, name) if members is None else members.get(name, default)
            if member is None and name not in cls.optional:
                answer[key] = None
            elif member is not None and member is not missing:
                answer[key] = convert(member) if convert else member
        return answer


@cache
def _members_of(schema: type[AnswerSchema]) -> list[tuple[str, str, Any, _Conversion | None]]:
    """Return each member's name, its key in JSON, its default and its conversion."""
    return [
        (name, field.data_key or name, field.dump_default, _conversion(field))
        for name, field in schema().fields.items()
    ]


def _conversion(field: fields.Field[Any]) -> _Conversion | None:
    """Return what turns a member's value into JSON, or None if it is JSON already."""
    if not isinstance(field, fields.Nested):
        return to_digits if isinstance(field, Big) else None
    to_answer = cast(AnswerSchema, field.schema).to_answer
    return (lambda values: list(map(to_answer, values))) if field.many else to_answer


class Member(fields.Raw):
    """A member of an answer, with its JSON Schema.

    One with a `component` name stands once in the OpenAPI document, and is referred to.
    """

    def __init__(
        self, json_schema: JsonSchema, description: str = "", component: str = "", **options: Any
    ) -> None:
        super().__init__(metadata={"description": description} if description else {}, **options)
        self.json_schema = json_schema
        self.component = component


class Big(Member):
    """An integer of any size, as a string: many JSON readers round above 2^53."""

    def __init__(self, description: str = "", **options: Any) -> None:
        super().__init__(DIGITS, description, **options)


def text(description: str = "", **options: Any) -> Member:
    return Member({"type": "string"}, description, **options)


def texts(description: str = "") -> Member:
    return Member({"type": "array", "items": {"type": "string"}}, description)


def integer(description: str = "", **options: Any) -> Member:
    return Member({"type": "integer"}, description, **options)


def flag(description: str = "", **options: Any) -> Member:
    return Member({"type": "boolean"}, description, **options)


def one_of(names: Iterable[str], component: str = "", **options: Any) -> Member:
    return Member({"type": "string", "enum": list(names)}, component=component, **options)


def position(**options: Any) -> Member:
    about = {
        "description": "Each peg's disks, bottom first. Disk 1 is the smallest.",
        "examples": [[[3, 2], [1], []]],
    }
    return Member(POSITION_SCHEMA | about, component="Position", **options)


def many(schema: type[AnswerSchema], description: str = "") -> fields.Nested:
    """Declare a member that is a list of objects, each dumped by `schema`."""
    return fields.Nested(
        schema, many=True, metadata={"description": description} if description else {}
    )


def reference(component: str) -> JsonSchema:
    """Return the JSON Schema that refers to a component by its name."""
    return {"$ref": f"#/components/schemas/{component}"}
