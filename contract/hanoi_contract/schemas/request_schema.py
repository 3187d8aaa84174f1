"""The base of every request's schema: from what a caller sent to a typed value.

`given` is what the caller sent, such as {"disks": "3"}. `checked` is the same once each field has
read its own value: {"disks": 3}.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse, islice
from typing import Any, Generic, NoReturn, TypeVar

from marshmallow import Schema, ValidationError

from hanoi_contract.input_limits import InputLimits
from hanoi_contract.problems import invalid
from hanoi_contract.schemas.request_fields import RequestField, Upload
from hanoi_core.serving import quoted, suggestion

T = TypeVar("T")
JsonObject = Mapping[str, Any]

_MOST_UNKNOWN_FIELDS = 10
_KEPT_NARROWINGS = 128


class RequestSchema(Schema, Generic[T]):
    """A schema that reads a request into a `T`.

    Its fields check each value alone, and `build` joins them by the core's rules.
    """

    def __init__(self, input_limits: InputLimits, only: tuple[str, ...] | None = None) -> None:
        self.input_limits = input_limits
        super().__init__(only=only)
        self._narrowed_schema = lru_cache(_KEPT_NARROWINGS)(self._narrowed_to)

    def build(self, checked: JsonObject) -> T:
        """Return the request's typed value, from the checked fields that were given."""
        raise NotImplementedError

    def read(self, given: JsonObject) -> T:
        """Check what a caller sent and return its typed value. A null counts as absent.

        Raise a 422 `Problem` or the core's `InvalidField` if it is not valid.
        """
        if None in given.values() or not given.keys() <= self.fields.keys():
            # Drop the nulls, and keep only as many unknown names as will be reported.
            present = {name: given[name] for name in self.fields if given.get(name) is not None}
            given = present | dict.fromkeys(self._unknown_names(given))
        schema = self._narrowed_schema(frozenset(self.fields.keys() & given))
        return self.build(schema.load(given))

    def _narrowed_to(self, names: frozenset[str]) -> Schema:
        """Return a copy of this schema with only the named fields and the required ones.

        A request has few of its schema's fields, and `load` spends about as long on an absent one.
        """
        kept = (name for name, field in self.fields.items() if name in names or field.required)
        return type(self)(self.input_limits, tuple(kept))

    @classmethod
    def declared(cls) -> dict[str, RequestField[Any]]:
        """Return the schema's fields by name, with no need for an instance."""
        fields = cls._declared_fields.items()
        return {name: field for name, field in fields if isinstance(field, RequestField)}

    @classmethod
    def upload_field(cls) -> str | None:
        """Return the name of the field that a posted file fills, or None if there is none."""
        return next((name for name, f in cls.declared().items() if isinstance(f, Upload)), None)

    def _unknown_names(self, given: JsonObject) -> Iterator[str]:
        """Yield the given names that are not fields, or the first few of a flood of them."""
        return islice(filterfalse(self._declared_fields.__contains__, given), _MOST_UNKNOWN_FIELDS)

    def handle_error(self, error: ValidationError, data: Any, **_: object) -> NoReturn:
        """Raise marshmallow's errors as one 422 `Problem`, with one detail for each field."""
        details = {
            quoted(name)[1:-1]: f"is not a field here{suggestion(name, self._declared_fields)}"
            for name in self._unknown_names(data)
        }
        for name, messages in error.messages_dict.items():
            if name in self.fields:
                details[name] = messages[0]
        raise invalid(details) from None


class NoFields(RequestSchema[None]):
    """The schema of a route that takes no fields, and refuses any."""

    def build(self, checked: JsonObject) -> None:
        return None


def pick(fields: JsonObject, *names: str) -> dict[str, Any]:
    """Return those of the named fields that are present."""
    return {name: fields[name] for name in names if name in fields}
