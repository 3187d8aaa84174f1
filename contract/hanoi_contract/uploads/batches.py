"""The items of a verify job: read from a file, and checked one by one.

An *item* here is one answer to grade: a body for /v1/verify, with an optional `id` and `meta`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from hanoi_contract.input_limits import InputLimits
from hanoi_contract.json_reading import check_structure, parse_json
from hanoi_contract.problems import Problem, invalid
from hanoi_contract.schemas.grading import AnswerFields
from hanoi_contract.schemas.request_fields import FlatObject, Name, Upload
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema, pick
from hanoi_contract.uploads.play_logs import LoggedAnswer, logged_answers
from hanoi_core.serving import GuessedText, line_blocks

MAX_ITEMS = 100_000
_LONGEST_ID = 200
_MOST_META_BYTES = 1024


class _ItemSchema(RequestSchema[JsonObject], AnswerFields):
    """The fields of one item. It stays JSON, since only its worker joins it with the defaults."""

    id = Name("Given back beside the item's verdict.", most=_LONGEST_ID)
    meta = FlatObject("Given back too, and what `group_by` names.", _MOST_META_BYTES)

    def build(self, checked: JsonObject) -> JsonObject:
        return checked


@dataclass(frozen=True)
class AnswerBatch:
    """A verify job's items, of which each has yet to be checked."""

    items: list[Any]
    _schema: _ItemSchema
    _is_encoding_guessed: bool

    def checked_items(self) -> Iterator[JsonObject]:
        """Yield each item as checked fields, or with a `problem` that says why it is not valid."""
        for item in self.items:
            checked = _check_item(item, self._schema)
            # A guess at the encoding changes nothing in ASCII.
            is_doubtful = self._is_encoding_guessed and not str(checked).isascii()
            yield {**checked, "is_encoding_guessed": True} if is_doubtful else checked


class Items(Upload):
    """A list of verify bodies, or the text of a file that holds them."""

    def __init__(self, description: str) -> None:
        super().__init__(
            description, {"anyOf": [{"type": "array", "items": {}}, {"type": "string"}]}, list, str
        )


_item_schema = lru_cache(1)(_ItemSchema)


def batch_of(given: list[Any] | str, split_by: Sequence[str], limits: InputLimits) -> AnswerBatch:
    """Return the unchecked items of a list, a JSON file or, with `split_by`, a table of moves."""
    items: list[Any]
    if isinstance(given, list):
        if split_by:
            raise invalid({"split_by": "needs the text of a table as items, and not a list"})
        items = given
    else:
        items = (
            logged_answers(given, split_by, MAX_ITEMS)
            if split_by
            else _items_of_file(given, limits)
        )
    if not 1 <= len(items) <= MAX_ITEMS:
        raise invalid({"items": f"must hold 1 to {MAX_ITEMS:,} answers"})
    return AnswerBatch(items, _item_schema(limits), isinstance(given, GuessedText))


def _items_of_file(text: str, limits: InputLimits) -> list[Any]:
    """Parse one JSON array, or JSON Lines in which a broken line becomes its `Problem`.

    Blank lines, comments and code fences are skipped. Reading stops one item past `MAX_ITEMS`, so
    that the caller can tell that there are too many.
    """
    if text[:100].lstrip().startswith("["):
        return list(parse_json(text, limits))
    check_structure(text, limits, check_depth=False)
    items: list[Any] = []
    for number, line in enumerate(chain.from_iterable(line_blocks(text)), 1):
        if len(items) > MAX_ITEMS:
            break
        line = line.strip().removesuffix(",")
        if line and not line.startswith(("#", "//", "```")):
            try:
                items.append(parse_json(line, limits))
            except Problem as problem:
                problem.body["detail"] = f"line {number} of the file: {problem.body['detail']}"
                items.append(problem.with_traceback(None))
    return items


def _check_item(item: Any, schema: _ItemSchema) -> JsonObject:
    """Return an item's checked fields, or a `problem` with as much of `id` and `meta` as is valid.

    The item may be any JSON value, a `LoggedAnswer`, or the `Problem` of a line that was not JSON.
    """
    if isinstance(item, LoggedAnswer):
        problem = {"problem": item.problem.body} if item.problem else {}
        from_table = {"file_lines": item.lines, "peg_numbers": item.peg_numbers}
        return {**_check_item(item.as_item(), schema), **problem, **from_table}
    if not isinstance(item, dict | Problem):
        item = invalid({"items": "each must be an object with `moves`"})
    if isinstance(item, Problem):
        return {"problem": item.body}
    # The id goes back as it came: the schema would turn a number into a string.
    item_id = item.get("id")
    is_plain = type(item_id) is int or (isinstance(item_id, str) and len(item_id) <= _LONGEST_ID)
    identity: dict[str, Any] = {"id": item_id} if is_plain else {}
    try:
        return {**schema.read(item), **identity}
    except Problem as refusal:
        # The item still counts in its group if its `meta` is valid. The schema requires `moves`.
        with suppress(Problem):
            identity |= schema.read(pick(item, "meta") | {"moves": ""})
            del identity["moves"]
        return {"problem": refusal.body} | identity
