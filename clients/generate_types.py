"""`make spec` runs this, to write both clients' types from openapi.yaml."""

import subprocess
import sys
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path
from typing import Any, NamedTuple

import yaml

Schema = dict[str, Any]

CLIENTS = Path(__file__).parent
_NOTICE = "Written by clients/generate_types.py from openapi.yaml. Do not edit."
_UNUSED = {"Health", "Readiness", "Variants", "Variant", "Limits", "Reach"}
# A listing's window and format are chosen when it is read.
_NOT_SENT = {"format", "header"}


class Language(NamedTuple):
    """How one language spells types."""

    simple: dict[str, str]
    array: str
    array_to_send: str
    literal: str


_PYTHON = Language(
    {"integer": "int", "big": "int", "number": "float", "string": "str", "boolean": "bool"}
    | {"null": "None", "object": "dict[str, Any]", "any": "Any"},
    array="list[{}]",
    array_to_send="Sequence[{}]",
    literal="Literal[{}]",
)
_TYPESCRIPT = Language(
    {"integer": "number", "big": "bigint", "number": "number", "string": "string"}
    | {"boolean": "boolean", "null": "null", "object": "Record<string, any>", "any": "any"},
    array="Array<{}>",
    array_to_send="ReadonlyArray<{}>",
    literal="{}",
)


def _is_big(schema: Schema) -> bool:
    return "[0-9]+" in schema.get("pattern", "") or any(map(_is_big, schema.get("anyOf", ())))


def _is_request(name: str) -> bool:
    return name.endswith(("Request", "Filter"))


def _type_of(schema: Schema, language: Language, is_sent: bool) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "enum" in schema:
        return language.literal.format(
            (", " if language is _PYTHON else " | ").join(f'"{each}"' for each in schema["enum"])
        )
    choices = schema.get("anyOf") or schema.get("oneOf")
    if isinstance(kind := schema.get("type", "any"), list):
        choices = [{**schema, "type": each} for each in kind]
    if choices:
        return " | ".join(dict.fromkeys(_type_of(each, language, is_sent) for each in choices))
    if kind == "array":
        array = language.array_to_send if is_sent else language.array
        return array.format(_type_of(schema.get("items", {}), language, is_sent))
    return language.simple["big" if _is_big(schema) else kind]


def _schemas() -> dict[str, Schema]:
    """Return the schemas that the clients use. One request stands for every kind of job."""
    document = yaml.safe_load((CLIENTS.parent / "openapi.yaml").read_bytes())
    schemas: dict[str, Schema] = document["components"]["schemas"]
    kinds = [schemas.pop(_type_of(each, _PYTHON, False)) for each in schemas["JobRequest"]["oneOf"]]
    fields = {name: field for kind in kinds for name, field in kind["properties"].items()}
    kind = schemas["Job"]["properties"]["kind"]
    schemas["JobRequest"] = {"properties": fields | {"kind": kind}, "required": ["kind"]}
    listed = {
        each["name"]: each["schema"] for each in document["paths"]["/v1/jobs"]["get"]["parameters"]
    }
    schemas["JobFilter"] = {
        "properties": {name: listed[name] for name in ("status", "kind", "tag")}
    }
    return {n: s for n, s in schemas.items() if n not in _UNUSED and not n.endswith("Page")}


def _members(name: str, schema: Schema, language: Language) -> Iterator[tuple[str, str, bool]]:
    """Yield each member's name, its type, and whether it is always there."""
    for member, inner in schema["properties"].items():
        if not (_is_request(name) and member in _NOT_SENT):
            written = _type_of(inner, language, _is_request(name))
            yield member, written, member in schema.get("required", ())


def _special_names() -> tuple[list[str], list[str]]:
    """Return the names of big integers in answers, and of members whose content is not ours."""
    document = yaml.safe_load((CLIENTS.parent / "openapi.yaml").read_bytes())
    schemas = document["components"]["schemas"]
    members = [
        pair
        for name, schema in schemas.items()
        if not name.endswith("Request") and (name == "Job" or not name.endswith("Job"))
        for pair in schema.get("properties", {}).items()
    ]
    big = {name for name, member in members if _is_big(member)}
    free_form = ("dict[str, Any]", "JobEcho", "JobRequest")
    types = [(name, _type_of(member, _PYTHON, False).split(" | ")) for name, member in members]
    if clashes := {name for name, choices in types if name in big and "str" in choices}:
        raise ValueError(f"the clients tell a big integer by its name, but not always: {clashes}")
    # A problem's `puzzle` is loosely typed, but is ours.
    foreign = {name for name, choices in types if set(choices) & set(free_form)} - {"puzzle"}
    return sorted(big), sorted(foreign)


def _python() -> Iterator[str]:
    yield f'"""The requests and answers of the API.\n\n{_NOTICE}\n"""\n'
    yield "from __future__ import annotations\n\nfrom collections.abc import Sequence"
    yield "from typing import Any, Literal, NotRequired, Required, TypedDict\n"
    for constant, names in zip(("BIG_INTEGERS", "FREE_FORM"), _special_names(), strict=True):
        yield f"{constant} = frozenset({names})"
    for name, schema in _schemas().items():
        if "properties" not in schema:
            yield f"{name} = {_type_of(schema, _PYTHON, False)}"
            continue
        is_total, members = not _is_request(name), {}
        for member, written, is_required in _members(name, schema, _PYTHON):
            exception = f"{'Required' if is_required else 'NotRequired'}[{written}]"
            members[member] = written if is_required == is_total else exception
        if any(map(iskeyword, members)):
            pairs = ", ".join(f'"{member}": {written}' for member, written in members.items())
            yield f'{name} = TypedDict("{name}", {{{pairs}}})'
        else:
            yield f"class {name}(TypedDict{'' if is_total else ', total=False'}):"
            yield from (f"    {member}: {written}" for member, written in members.items())


def _typescript() -> Iterator[str]:
    yield f"// {_NOTICE}"
    for name, schema in _schemas().items():
        if "properties" not in schema:
            yield f"export type {name} = {_type_of(schema, _TYPESCRIPT, False)};"
            continue
        yield f"export interface {name} {{"
        for member, written, is_required in _members(name, schema, _TYPESCRIPT):
            yield f"  {member}{'' if is_required else '?'}: {written};"
        yield "}"


def _javascript() -> Iterator[str]:
    yield f"// {_NOTICE}"
    for constant, names in zip(("BIG_INTEGERS", "FREE_FORM"), _special_names(), strict=True):
        yield f"export const {constant} = new Set(["
        yield from (f'  "{name}",' for name in names)
        yield "]);"


def generated_files() -> dict[Path, str]:
    """Return the text that each file should have."""
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", __file__]
    return {
        CLIENTS / "python/hanoi_client/models.py": subprocess.check_output(
            formatter, input="\n".join(_python()), text=True
        ),
        CLIENTS / "js/models.d.ts": "\n".join([*_typescript(), ""]),
        CLIENTS / "js/member-names.js": "\n".join([*_javascript(), ""]),
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text)
