"""The fields of each request. Rules that join fields are the core's."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, missing

from hanoi_core.enumeration.counting import MAX_COUNTED_DISKS, MAX_LENGTHS_DISKS
from hanoi_core.enumeration.solutions import MAX_LISTED_DISKS
from hanoi_core.errors import quoted
from hanoi_core.generator import MAX_PUZZLES
from hanoi_core.labels import suggestion
from hanoi_core.rendering.style import DEFAULT_TEMPLATE, FORMATS, Style, Template
from hanoi_core.variants import MAX_DISKS, MAX_PEGS, METHODS, VARIANTS
from hanoi_jobs.fields import Fields
from hanoi_jobs.problems import invalid
from hanoi_jobs.record import STATUSES
from hanoi_jobs.settings import Settings
from hanoi_service.schemas.fields import Choice, Flag, Labels, Name, Stacks, Text, Upload, Whole

MAX_SAMPLES = 1000
_MOST_ERRORS = 10


class Request(Schema):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        super().__init__()

    def read(self, given: Mapping[str, Any]) -> Fields:
        """The checked fields, or a 422 `Problem`. A null counts as absent."""
        unknown = islice((name for name in given if name not in self.fields), _MOST_ERRORS)
        errors = {
            quoted(name)[1:-1]: f"is not a field here{suggestion(name, self.fields)}"
            for name in unknown
        }
        fields = {}
        # Schema.load would visit the absent fields too, which costs a fifth of a small request.
        for name, field in self.fields.items():
            value = given.get(name)
            try:
                if value is not None or field.required:
                    fields[name] = field.deserialize(missing if value is None else value)
            except ValidationError as error:
                errors[name] = str(next(iter(error.messages)))
        if errors:
            raise invalid(errors)
        return fields


def style_of(fields: Fields, default_format: str = "json") -> Style:
    template = Template(fields.get("template", DEFAULT_TEMPLATE))
    return Style(fields.get("format", default_format), template, fields.get("header"))


class _Board(Request):
    variant = Choice("The puzzle's rules. Default: classic.", tuple(VARIANTS))
    disks = Whole(
        "All disks together: up to 1,000, or 300 in the colour variants. "
        "Required unless a position is given.",
        3,
        MAX_DISKS,
    )
    pegs = Whole("3 to 16; above 3 for classic only. Default: 3.", most=MAX_PEGS)
    labels = Labels("Peg names, left to right, such as L,C,R. Default: A, B, C and so on.")
    goal = Stacks("Any legal position, in place of `target`.")


class _Ends(Request):
    source = Name("The label of the first tower's peg. Default: the first.")
    target = Name("The label of the last tower's peg. Default: the last.")


class PuzzleRequest(_Board, _Ends):
    start = Stacks(
        "Any legal position, in place of `source`: each peg's disks, bottom first, "
        "as [[3,2],[1],[]] or 3,2/1/."
    )
    method = Choice("Which solution. Default: shortest.", METHODS)


class _Window(Request):
    offset = Whole("How many items to skip. Default: 0.")
    limit = Whole("How many items to give. Default: 1,000 for a JSON page, otherwise all.")


class _Styled(Request):
    format = Choice("`json` is one page; the others stream the whole window.", FORMATS)
    template = Text(
        "The shape of a move in text and in solutions, with {disk}, {from}, {to}, {size} and "
        "{color} replaced. Default: {disk}{from}{to}."
    )
    header = Flag(
        "CSV has a header row unless false. Solutions as text get two header lines if true."
    )


class ListRequest(_Window, _Styled):
    pass


class MovesRequest(PuzzleRequest, ListRequest):
    pass


class PositionRequest(PuzzleRequest):
    step = Whole("How many moves have been made. Default: 0.")


class _Seeded(Request):
    seed = Name("The same seed draws the same items, within a release. Default: a random one.")


class PuzzlesRequest(_Board, _Seeded):
    distance = Whole("The exact number of moves from each start to the goal. Default: any.")
    count = Whole("How many puzzles. Default: 1.", most=MAX_PUZZLES)


class _Tower(Request):
    disks = Whole("Up to 10, or 6 with a length filter.", 3, MAX_LISTED_DISKS, required=True)
    labels = Labels("Three peg names, left to right, such as L,C,R. Default: A, B, C.")


class _Enumeration(_Tower, _Ends):
    min_length = Whole("Only solutions of at least this many moves.", most=10**9)
    max_length = Whole("Only solutions of at most this many moves.", most=10**9)


class SolutionsRequest(_Enumeration, ListRequest):
    pass


class SampleRequest(_Enumeration, _Seeded, _Styled):
    count = Whole("How many to draw, with replacement. Default: 1.", most=MAX_SAMPLES)


class CountRequest(Request):
    disks = Whole("Up to 64; the count is exact up to 12.", 5, MAX_COUNTED_DISKS, required=True)


class LengthsRequest(Request):
    disks = Whole("Up to 7.", 3, MAX_LENGTHS_DISKS, required=True)


class _Reading(PuzzleRequest):
    template = Text("The shape of a move in the answer, if it is none of the built-in ones.")
    extract = Flag("Grade the last complete move list in a longer reply.")


class VerifyRequest(_Reading):
    moves = Upload(
        "The answer: text, or a list of move objects, `[disk, from, to]`, `[from, to]` or strings.",
        {"anyOf": [{"type": "string"}, {"type": "array", "items": {}}, {"type": "object"}]},
        str,
        list,
        dict,
    )


class VerifyItem(VerifyRequest):
    id = Name("Given back beside the item's verdict.")


class _Job(Request):
    kind = Choice("What the job does.", ("moves", "solutions", "verify", "audit"), required=True)
    tag = Name("Keeps this job apart from otherwise equal ones.")


class MovesJob(_Job, PuzzleRequest, _Window):
    pass


class SolutionsJob(_Job, _Enumeration, _Window):
    pass


class VerifyJob(_Job, _Reading):
    items = Upload(
        "Up to 100,000 verify bodies, each with an optional `id`. The job's other fields are "
        "their defaults. An item of the wrong shape gets a problem in place of a verdict.",
        {"type": "array", "items": {}},
        list,
    )


class AuditJob(_Job, _Tower, _Ends):
    listing = Upload("The rows, as text.", {"type": "string"}, str)


JOB_REQUESTS: dict[str, type[Request]] = {
    "moves": MovesJob,
    "solutions": SolutionsJob,
    "verify": VerifyJob,
    "audit": AuditJob,
}


class JobKind(Request):
    kind = _Job._declared_fields["kind"]


class JobsRequest(_Window):
    status = Choice("Only jobs in this state.", STATUSES)
    format = Choice("`json` is one page; `ndjson` streams the whole window.", ("json", "ndjson"))


class PictureRequest(PuzzleRequest):
    step = Whole("How many moves have been made.")
    number = Whole("Draw this cycle-free solution, counted from 1, in place of `method`'s.")
