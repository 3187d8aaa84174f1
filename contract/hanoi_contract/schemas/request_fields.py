"""The types of a request's fields. The core's `forms` reads those that the library takes too."""

from collections.abc import Sequence
from math import isfinite
from typing import Any, TypeVar

from marshmallow import ValidationError, missing
from marshmallow.fields import Field

from hanoi_contract.input_limits import InputLimits
from hanoi_contract.json_writing import exact_json_bytes
from hanoi_core import InvalidField
from hanoi_core.serving import find_name, forms, limits

T = TypeVar("T")
JsonSchema = dict[str, Any]

POSITION_SCHEMA = {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}}


class RequestField(Field[T]):
    """A field that reads a value's JSON form and its query form, and describes both for OpenAPI."""

    in_body: JsonSchema
    """The JSON Schema of the field in a body."""
    in_query: JsonSchema
    """The JSON Schema of the field in a query. A field that cannot be in one has none."""

    def __init__(self, description: str, example: object = None, required: bool = False) -> None:
        super().__init__(required=required, error_messages={"required": "is required"})
        self.description = description
        self.example = example

    @property
    def input_limits(self) -> InputLimits:
        """The limits of the `RequestSchema` that the field belongs to."""
        input_limits: InputLimits = self.root.input_limits  # type: ignore[union-attr]
        return input_limits

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> T:
        try:
            return self.read(value)
        except InvalidField as error:
            raise ValidationError(error.detail) from None

    def read(self, value: Any) -> T:
        """Return the checked value, or raise an error that says what is wrong."""
        raise NotImplementedError


class Whole(RequestField[int]):
    """A whole number from 0 up, as a number or as digits. Without `most`, it may be huge."""

    def __init__(
        self, description: str, example: object = None, most: int | None = None, **options: bool
    ) -> None:
        super().__init__(description, example, **options)
        self.most = most
        number = {"type": "integer", "minimum": 0, **({"maximum": most} if most else {})}
        digits = {"type": "string", "pattern": r"^\s*\+?[0-9]+(\.0*)?\s*$"}
        self.in_body = {"anyOf": [number, digits]}
        self.in_query = number if most else digits

    def read(self, value: Any) -> int:
        if isinstance(value, float) and value >= 2**53 and not self.most:
            raise ValidationError("is too large to be exact; write all of its digits")
        if isinstance(value, str) and len(value.strip()) > self.input_limits.max_digits:
            raise ValidationError(f"has more than {self.input_limits.max_digits:,} digits")
        number = forms.as_whole("", value)
        if self.most and number > self.most:
            raise ValidationError(f"must be at most {self.most}")
        # The first test spares small numbers the cost of the power.
        if number.bit_length() > 64 and number >= 10**self.input_limits.max_digits:
            raise ValidationError(f"has more than {self.input_limits.max_digits:,} digits")
        return number


class Choice(RequestField[str]):
    """One of some names, in upper or lower case."""

    def __init__(self, description: str, names: Sequence[str], **options: bool) -> None:
        super().__init__(description, **options)
        self.names = tuple(names)
        self.in_body = self.in_query = {"type": "string", "enum": list(names)}

    def read(self, value: Any) -> str:
        return self.names[find_name("", forms.describe_value(value, quote=False), self.names)]


class Flag(RequestField[bool]):
    """True or false."""

    in_body = in_query = {"type": "boolean"}

    def read(self, value: Any) -> bool:
        return forms.as_flag("", value)


class Text(RequestField[str]):
    """A string of up to `most` characters."""

    def __init__(
        self, description: str, example: object = None, most: int = 200, **options: bool
    ) -> None:
        super().__init__(description, example, **options)
        self.most = most
        self.in_body = self.in_query = {"type": "string", "maxLength": most}

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError(f"must be a string, not {forms.describe_value(value)}")
        if len(value) > self.most:
            raise ValidationError(f"must have at most {self.most} characters")
        return value


class Name(Text):
    """Text for which a number will do too, as in `"source": 1` or `"seed": 42`."""

    def __init__(self, description: str, example: object = None, most: int = 200) -> None:
        super().__init__(description, example, most)
        self.in_body = {"anyOf": [self.in_query, {"type": "integer"}]}

    def read(self, value: Any) -> str:
        return super().read(forms.as_name("", value))


class Words(Text):
    """Text, which a body may also give as a list of its words."""

    def __init__(self, description: str, most: int) -> None:
        super().__init__(description, most=most)
        self.in_body = {"anyOf": [self.in_query, {"type": "array", "items": {"type": "string"}}]}

    def read(self, value: Any) -> str:
        is_list_of_words = isinstance(value, list) and all(isinstance(word, str) for word in value)
        return super().read(" ".join(value) if is_list_of_words else value)


class Labels(RequestField[list[str]]):
    """Names, as a list or with commas between them."""

    in_query = {"type": "string"}

    def __init__(self, description: str, fewest: int = limits.MIN_PEGS) -> None:
        super().__init__(description)
        name = {"type": "string", "minLength": 1, "maxLength": limits.MAX_LABEL_LENGTH}
        items = {"anyOf": [name, {"type": "integer"}]}
        array = {
            "type": "array",
            "items": items,
            "minItems": fewest,
            "maxItems": limits.MAX_PEGS,
        }
        self.in_body = {"anyOf": [array, self.in_query]}

    def read(self, value: Any) -> list[str]:
        return forms.as_labels("", value, self.input_limits.max_label_length)


class Directions(RequestField[str | list[list[str]]]):
    """Pairs of labels, or text for the core to read: only it knows the labels."""

    in_query = {"type": "string"}

    def __init__(self, description: str) -> None:
        super().__init__(description)
        name = {"anyOf": [{"type": "string"}, {"type": "integer"}]}
        pair = {"type": "array", "items": name, "minItems": 2, "maxItems": 2}
        pairs = {"type": "array", "items": pair, "maxItems": limits.MAX_DIRECTIONS}
        self.in_body = {"anyOf": [pairs, self.in_query]}

    def read(self, value: Any) -> str | list[list[str]]:
        return forms.as_directions("", value)


class Names(RequestField[list[str]]):
    """Some different names, as a list or with commas between them."""

    in_query = {"type": "string"}

    def __init__(self, description: str, most: int) -> None:
        super().__init__(description)
        self.most = most
        names = {"type": "array", "items": {"type": "string", "maxLength": 200}, "maxItems": most}
        self.in_body = {"anyOf": [names, self.in_query]}

    def read(self, value: Any) -> list[str]:
        if isinstance(value, str):
            value = list(filter(None, map(str.strip, value.split(",", self.most))))
        if not isinstance(value, list) or len(value) > self.most:
            raise ValidationError(f"must list at most {self.most} names")
        if not all(isinstance(name, str) and len(name) <= 200 for name in value):
            raise ValidationError("each name must be a string of at most 200 characters")
        return list(dict.fromkeys(value))


class FlatObject(RequestField[dict[str, Any]]):
    """An object whose values are strings, numbers, flags or null."""

    in_body = {
        "type": "object",
        "additionalProperties": {"type": ["string", "number", "boolean", "null"]},
    }

    def __init__(self, description: str, most_bytes: int) -> None:
        super().__init__(description)
        self.most_bytes = most_bytes

    def read(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict) or any(
            isinstance(each, list | dict) for each in value.values()
        ):
            raise ValidationError("must be an object of strings, numbers, true, false or null")
        if any(isinstance(each, float) and not isfinite(each) for each in value.values()):
            raise ValidationError("holds a number that is too large")
        if len(exact_json_bytes(value)) > self.most_bytes:
            raise ValidationError(f"may take at most {self.most_bytes:,} bytes as JSON")
        return value


class Ignored(RequestField[None]):
    """A field that is accepted and dropped, so that an echo (see `puzzles.py`) can be sent."""

    in_query = {"type": "string"}
    in_body = {"anyOf": [{"type": "object", "additionalProperties": True}, in_query]}

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict | str):
            raise ValidationError(
                f"must be as an answer gave it, not {forms.describe_value(value)}"
            )
        return missing


class Stacks(RequestField[list[list[int]]]):
    """A position, as each peg's list of disks. Whether it is legal is for the core to say."""

    in_query = {"type": "string"}
    in_body = {"anyOf": [POSITION_SCHEMA, in_query]}

    def read(self, value: Any) -> list[list[int]]:
        return list(map(list, forms.as_stacks("", value)))


class Upload(RequestField[Any]):
    """An answer, a listing or a batch, which the code that reads it checks further."""

    def __init__(self, description: str, schema: JsonSchema, *types: type) -> None:
        super().__init__(description, required=True)
        self.in_body = schema
        self._types = types

    def read(self, value: Any) -> Any:
        if not isinstance(value, self._types):
            names: dict[type, str] = {str: "text", list: "a list", dict: "an object"}
            wanted = " or ".join(names[kind] for kind in self._types)
            raise ValidationError(f"must be {wanted}, not {forms.describe_value(value)}")
        return value


class Charset(Text):
    """The encoding of an uploaded file. It is used before the fields are read."""

    def __init__(self) -> None:
        super().__init__(
            "The encoding of a file, such as shift_jis. Default: that of its Content-Type, or else "
            "Unicode, or else Windows-1252 with the doubt `encoding`."
        )
