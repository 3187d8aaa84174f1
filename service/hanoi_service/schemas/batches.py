"""The items of a verify job: read from a file, and checked one by one."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from hanoi_core.reading.text import line_blocks
from hanoi_jobs.fields import Fields
from hanoi_jobs.problems import Problem, invalid
from hanoi_jobs.settings import Settings
from hanoi_service.schemas.json_text import check_structure, parse_json
from hanoi_service.schemas.requests import VerifyItem

MAX_ITEMS = 100_000


def items_of_file(text: str, settings: Settings) -> list[Any]:
    """JSON Lines, in which a broken line stands as its `Problem`; or one JSON array."""
    if text[:100].lstrip().startswith("["):
        return list(parse_json(text, settings))
    check_structure(text, settings, check_depth=False)
    items: list[Any] = []
    for number, line in enumerate(chain.from_iterable(line_blocks(text)), 1):
        if len(items) > MAX_ITEMS:
            break
        line = line.strip().removesuffix(",")
        if line and not line.startswith(("#", "//", "```")):
            try:
                items.append(parse_json(line, settings))
            except Problem as problem:
                problem.body["detail"] = f"line {number} of the file: {problem.body['detail']}"
                items.append(problem.with_traceback(None))
    return items


def checked_items(items: list[Any], schema: VerifyItem) -> Iterator[Fields]:
    if not 1 <= len(items) <= MAX_ITEMS:
        raise invalid({"items": f"must hold 1 to {MAX_ITEMS:,} answers"})
    return (_checked(item, schema) for item in items)


def _checked(item: Any, schema: VerifyItem) -> Fields:
    if not isinstance(item, dict | Problem):
        item = invalid({"items": "each must be an object with `moves`"})
    if isinstance(item, Problem):
        return {"problem": item.body}
    given = item.get("id")
    plain = type(given) is int or (isinstance(given, str) and len(given) <= 200)
    identity = {"id": given} if plain else {}
    try:
        return schema.read(item) | identity
    except Problem as problem:
        return {"problem": problem.body} | identity
