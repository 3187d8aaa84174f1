"""The base of every request's schema: from what a caller sent to a typed value."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse, islice
from typing import Any, Generic, NoReturn, TypeVar

from marshmallow import Schema, ValidationError

from hanoi_core.serving import quoted, suggestion
from hanoi_jobs.problems import invalid
from hanoi_jobs.schemas.request_fields import RequestField, Upload
from hanoi_jobs.settings import Settings

T = TypeVar("T")
JsonObject = Mapping[str, Any]

_MOST_UNKNOWN_FIELDS = 10
_KEPT_NARROWINGS = 128


class RequestSchema(Schema, Generic[T]):
    """Its fields check each value alone. `build` joins them, by the core's rules, into a `T`."""

    def __init__(self, settings: Settings, only: tuple[str, ...] | None = None) -> None:
        self.settings = settings
        super().__init__(only=only)
        self._narrowed = lru_cache(_KEPT_NARROWINGS)(self._narrowed_to)

    def build(self, checked: JsonObject) -> T:
        raise NotImplementedError

    def read(self, given: JsonObject) -> T:
        """It raises a 422 `Problem` or the core's `InvalidField`. A null counts as absent."""
        if None in given.values() or not given.keys() <= self.fields.keys():
            present = {name: given[name] for name in self.fields if given.get(name) is not None}
            given = present | dict.fromkeys(self._unknown(given))
        return self.build(self._narrowed(frozenset(self.fields.keys() & given)).load(given))

    def _narrowed_to(self, names: frozenset[str]) -> Schema:
        """A request has few of its fields, and `load` spends about as long on an absent one."""
        kept = (name for name, field in self.fields.items() if name in names or field.required)
        return type(self)(self.settings, tuple(kept))

    @classmethod
    def declared(cls) -> dict[str, RequestField[Any]]:
        fields = cls._declared_fields.items()
        return {name: field for name, field in fields if isinstance(field, RequestField)}

    @classmethod
    def upload_field(cls) -> str | None:
        """The field that a posted file fills."""
        return next((name for name, f in cls.declared().items() if isinstance(f, Upload)), None)

    def _unknown(self, given: JsonObject) -> Iterator[str]:
        """Of a flood of unknown fields, only the first are reported."""
        return islice(filterfalse(self._declared_fields.__contains__, given), _MOST_UNKNOWN_FIELDS)

    def handle_error(self, error: ValidationError, data: Any, **_: object) -> NoReturn:
        details = {
            quoted(name)[1:-1]: f"is not a field here{suggestion(name, self._declared_fields)}"
            for name in self._unknown(data)
        }
        for name, messages in error.messages_dict.items():
            if name in self.fields:
                details[name] = messages[0]
        raise invalid(details) from None


class NoFields(RequestSchema[None]):
    """For a route that takes nothing, and refuses anything."""

    def build(self, checked: JsonObject) -> None:
        return None


def pick(fields: JsonObject, *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}
