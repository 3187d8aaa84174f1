"""The commands that give the API's answers with no server. Their options come from its schemas."""

import os
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, TypeVar

import click

from hanoi_contract.problems import Problem
from hanoi_contract.schemas.drawing import PuzzlesRequest
from hanoi_contract.schemas.grading import VerifyRequest
from hanoi_contract.schemas.moves import MovesRequest, PuzzleRequest
from hanoi_contract.schemas.request_fields import Choice, Flag, Ignored
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema
from hanoi_contract.schemas.solutions import CountRequest, SampleRequest, SolutionsRequest
from hanoi_core.serving import decode_text
from hanoi_jobs.settings import Settings
from hanoi_service.cli import printing

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

commands = click.Group()


def _options_from(schema: type[RequestSchema[Any]], *without: str) -> Callable[[F], F]:
    """Return a decorator that adds an option for each of the schema's fields, except `without`."""

    def decorate(command: F) -> F:
        for name, field in reversed(schema.declared().items()):
            if name in without or isinstance(field, Ignored):
                continue
            flag, metavar = name.replace("_", "-"), "TEXT"
            if isinstance(field, Choice):
                metavar = "|".join(field.names)
            if isinstance(field, Flag):
                add_option = click.option(
                    f"--{flag}/--no-{flag}", default=None, help=field.description
                )
            else:
                add_option = click.option(f"--{flag}", metavar=metavar, help=field.description)
            command = add_option(command)
        return command

    return decorate


def _read_request(schema: type[RequestSchema[T]], given: JsonObject) -> T:
    """Check a command's options with the API's schema, and return the typed query."""
    return schema(Settings.from_environment(os.environ).input_limits).read(given)


def _as_text_by_default(given: JsonObject) -> JsonObject:
    return {**given, "format": "text"} if given["format"] is None else given


@commands.command()
@click.argument("disks", required=False)
@_options_from(MovesRequest, "disks")
def solve(**given: Any) -> None:
    """Print the moves that solve a puzzle, as text unless --format says otherwise."""
    printing.print_moves(_read_request(MovesRequest, _as_text_by_default(given)))


@commands.command()
@click.argument("disks", required=False)
@_options_from(SolutionsRequest, "disks")
def solutions(**given: Any) -> None:
    """Print the cycle-free solutions, as text unless --format says otherwise."""
    printing.print_solutions(_read_request(SolutionsRequest, _as_text_by_default(given)))


@commands.command()
@click.argument("disks", required=False)
@click.option("--by-length", is_flag=True, help="Give the count of each length.")
@_options_from(CountRequest, "disks")
def count(by_length: bool, **given: Any) -> None:
    """Print how many cycle-free solutions there are, as JSON. It works for as long as it takes."""
    printing.print_count(_read_request(CountRequest, given), by_length)


@commands.command()
@click.argument("disks", required=False)
@_options_from(SampleRequest, "disks")
def sample(**given: Any) -> None:
    """Print cycle-free solutions drawn at random, as text unless --format says otherwise."""
    printing.print_sample(_read_request(SampleRequest, _as_text_by_default(given)))


@commands.command()
@click.argument("disks", required=False)
@_options_from(PuzzleRequest, "disks")
def hint(**given: Any) -> None:
    """Print the best next move from --start, and where every legal move leads, as JSON."""
    printing.print_hint(_read_request(PuzzleRequest, given))


@commands.command()
@click.argument("disks", required=False)
@_options_from(PuzzlesRequest, "disks")
def puzzles(**given: Any) -> None:
    """Print random starts with their exact distances, as JSON."""
    printing.print_puzzles(_read_request(PuzzlesRequest, given))


@commands.command()
@click.argument("disks", required=False)
@_options_from(MovesRequest, "disks", "template")
def distances(**given: Any) -> None:
    """Print how many positions lie at each distance from the goal, as a JSON page or a --format."""
    printing.print_distances(_read_request(MovesRequest, given))


@commands.command()
@click.argument("file", type=click.File("rb"))
@_options_from(VerifyRequest, "moves")
def verify(file: BinaryIO, **given: Any) -> None:
    """Print the verdict on the answer in FILE (- for standard input).

    The exit status is 0 if it solves the puzzle, 1 if not, and 2 if it cannot be judged.
    """
    most_bytes = Settings.from_environment(os.environ).max_body_bytes
    moves = _read_file(file, most_bytes, given["charset"])
    is_solved = printing.print_verdict(_read_request(VerifyRequest, {**given, "moves": moves}))
    sys.exit(not is_solved)


def _read_file(file: BinaryIO, most_bytes: int, charset: str | None) -> str:
    """Return the file's text. Refuse a file of more than `most_bytes`."""
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        detail = f"the file has more than {most_bytes:,} bytes, which is HANOI_MAX_BODY_BYTES"
        raise Problem("body-too-large", detail)
    return decode_text(data, charset)
