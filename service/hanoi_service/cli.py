"""The `hanoi` command."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click
from platformdirs import user_data_path

from hanoi_core import HanoiError
from hanoi_core.serving import compile_every_loop
from hanoi_jobs.problems import Problem
from hanoi_jobs.schemas.request_fields import Choice, Flag, Ignored
from hanoi_jobs.schemas.request_schema import JsonObject, RequestSchema
from hanoi_jobs.settings import BadSetting, Settings, refuse_mistyped_names
from hanoi_service import VERSION, offline
from hanoi_service.launch.supervisor import CannotStart
from hanoi_service.schemas.drawing import PuzzlesRequest
from hanoi_service.schemas.moves import MovesRequest, PuzzleRequest, VerifyRequest
from hanoi_service.schemas.solutions import CountRequest, SampleRequest, SolutionsRequest

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

_COMMANDS_THAT_TAKE_DISKS = (
    "solve",
    "solutions",
    "count",
    "sample",
    "hint",
    "puzzles",
    "distances",
)


class _Refusal(click.ClickException):
    """An error that is printed as a message, with exit status 2."""

    # Status 1 is for an answer that does not solve its puzzle.
    exit_code = 2


class _Commands(click.Group):
    """The group of commands. It turns expected errors into messages with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (HanoiError, Problem, BadSetting, CannotStart, OSError) as error:
            raise _Refusal(str(error)) from None
        except click.NoSuchOption as error:
            # Click takes a negative number for an option.
            if (
                error.option_name[1:].isdigit()
                and ctx.invoked_subcommand in _COMMANDS_THAT_TAKE_DISKS
            ):
                raise _Refusal("disks: must be a whole number, 0 or more, not negative") from None
            raise


def _settings() -> Settings:
    return Settings.from_environment(os.environ)


def _server_settings() -> Settings:
    """Return the settings for a server, which must not start with one that is mistyped."""
    refuse_mistyped_names(os.environ)
    return _settings()


def _refuse_on_windows() -> None:
    """Raise `CannotStart` on Windows.

    The servers need modules that Windows lacks, so their commands import them after this check.
    """
    if sys.platform == "win32":
        raise CannotStart("the servers do not run on Windows; use WSL or docker compose")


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
    return schema(_settings()).read(given)


def _as_text_by_default(given: JsonObject) -> JsonObject:
    return {**given, "format": "text"} if given["format"] is None else given


_host = click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
_port = click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
_data_dir = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    default=lambda: user_data_path("hanoi-service"),
    help="Where the private Redis keeps its data. Default: the user's data folder.",
)
_workers = click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=lambda: min(8, os.cpu_count() or 1),
    help="Processes for short chunks; one more runs searches. Default: one a core, up to 8.",
)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """Exact Tower of Hanoi moves, hints, enumerations and verdicts."""


@main.command()
@_host
@_port
@_data_dir
@_workers
def serve(host: str, port: int, data_dir: Path, workers: int) -> None:
    """Run the API, a worker and, unless REDIS_URL is set, a private Redis."""
    _refuse_on_windows()
    from hanoi_service.launch import roles

    roles.serve(_server_settings(), host, port, data_dir, workers, click.echo)


@main.command()
@_host
@_port
@click.option(
    "--published-on",
    metavar="ADDRESS",
    help="In a container: the host's address that leads here. It decides the warning about keys.",
)
def api(host: str, port: int, published_on: str | None) -> None:
    """Run the API alone, against REDIS_URL."""
    _refuse_on_windows()
    from hanoi_service.launch import roles

    roles.run_api(_server_settings(), host, port, published_on)


@main.command()
@_workers
@click.option(
    "--check", is_flag=True, help="Start nothing; exit 0 if this host's worker is alive, else 1."
)
@click.option(
    "--alive-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Touch this file every 2 s while --check would pass, for a probe that costs nothing.",
)
def worker(workers: int, check: bool, alive_file: Path | None) -> None:
    """Run a worker alone, against REDIS_URL."""
    _refuse_on_windows()
    from hanoi_jobs.store import JobStore
    from hanoi_service.launch import roles

    if not check:
        roles.run_workers(_server_settings(), workers, alive_file)
    elif fault := roles.worker_fault(JobStore(_settings())):
        raise click.ClickException(fault)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@_data_dir
def backup(file: Path, data_dir: Path) -> None:
    """Write a running service's jobs and events to a new FILE (- for standard output)."""
    _refuse_on_windows()
    from hanoi_service.launch import backup_files

    click.echo(f"Jobs backed up: {backup_files.back_up(_settings(), data_dir, file)}.", err=True)


@main.command()
@click.argument("file", type=click.File("rb"))
@_data_dir
def restore(file: BinaryIO, data_dir: Path) -> None:
    """Add the jobs of a backup FILE (- for standard input) to a running service. None is erased."""
    _refuse_on_windows()
    from hanoi_service.launch import backup_files

    jobs = backup_files.restore(_settings(), data_dir, file)
    click.echo(f"Jobs restored: {jobs['restored']}. Already there: {jobs['present']}.", err=True)


@main.command("compile")
def compile_loops() -> None:
    """Compile the fast loops now, so that no request or job has to wait for that."""
    compile_every_loop()


@main.command()
@click.argument("disks", required=False)
@_options_from(MovesRequest, "disks")
def solve(**given: Any) -> None:
    """Print the moves that solve a puzzle, as text unless --format says otherwise."""
    offline.print_moves(_read_request(MovesRequest, _as_text_by_default(given)))


@main.command()
@click.argument("disks", required=False)
@_options_from(SolutionsRequest, "disks")
def solutions(**given: Any) -> None:
    """Print the cycle-free solutions, as text unless --format says otherwise."""
    offline.print_solutions(_read_request(SolutionsRequest, _as_text_by_default(given)))


@main.command()
@click.argument("disks", required=False)
@click.option("--by-length", is_flag=True, help="Give the count of each length.")
@_options_from(CountRequest, "disks")
def count(by_length: bool, **given: Any) -> None:
    """Print how many cycle-free solutions there are, as JSON. It works for as long as it takes."""
    offline.print_count(_read_request(CountRequest, given), by_length)


@main.command()
@click.argument("disks", required=False)
@_options_from(SampleRequest, "disks")
def sample(**given: Any) -> None:
    """Print cycle-free solutions drawn at random, as text unless --format says otherwise."""
    offline.print_sample(_read_request(SampleRequest, _as_text_by_default(given)))


@main.command()
@click.argument("disks", required=False)
@_options_from(PuzzleRequest, "disks")
def hint(**given: Any) -> None:
    """Print the best next move from --start, and where every legal move leads, as JSON."""
    offline.print_hint(_read_request(PuzzleRequest, given))


@main.command()
@click.argument("disks", required=False)
@_options_from(PuzzlesRequest, "disks")
def puzzles(**given: Any) -> None:
    """Print random starts with their exact distances, as JSON."""
    offline.print_puzzles(_read_request(PuzzlesRequest, given))


@main.command()
@click.argument("disks", required=False)
@_options_from(MovesRequest, "disks", "template")
def distances(**given: Any) -> None:
    """Print how many positions lie at each distance from the goal, as a JSON page or a --format."""
    offline.print_distances(_read_request(MovesRequest, given))


@main.command()
@click.argument("file", type=click.File("rb"))
@_options_from(VerifyRequest, "moves")
def verify(file: BinaryIO, **given: Any) -> None:
    """Print the verdict on the answer in FILE (- for standard input).

    The exit status is 0 if it solves the puzzle, 1 if not, and 2 if it cannot be judged.
    """
    moves = offline.read_file(file, _settings().max_body_bytes, given["charset"])
    is_solved = offline.print_verdict(_read_request(VerifyRequest, {**given, "moves": moves}))
    sys.exit(not is_solved)
