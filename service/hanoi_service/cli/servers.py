"""The commands that run the service, and that look after it."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

import click
from platformdirs import user_data_path

from hanoi_core.serving import compile_every_loop
from hanoi_jobs.settings import Settings
from hanoi_service.launch.supervisor import CannotStart

commands = click.Group()


def _settings() -> Settings:
    return Settings.from_environment(os.environ)


def _refuse_on_windows() -> None:
    """Raise `CannotStart` on Windows.

    The servers need modules that Windows lacks, so their commands import them after this check.
    """
    if sys.platform == "win32":
        raise CannotStart("the servers do not run on Windows; use WSL or docker compose")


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


@commands.command()
@_host
@_port
@_data_dir
@_workers
def serve(host: str, port: int, data_dir: Path, workers: int) -> None:
    """Run the API, a worker and, unless REDIS_URL is set, a private Redis."""
    _refuse_on_windows()
    from hanoi_service.launch import roles

    roles.serve(Settings.for_a_server(os.environ), host, port, data_dir, workers, click.echo)


@commands.command()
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

    roles.run_api(Settings.for_a_server(os.environ), host, port, published_on)


@commands.command()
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
        roles.run_workers(Settings.for_a_server(os.environ), workers, alive_file)
    elif fault := roles.worker_fault(JobStore(_settings())):
        raise click.ClickException(fault)


@commands.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@_data_dir
def backup(file: Path, data_dir: Path) -> None:
    """Write a running service's jobs and events to a new FILE (- for standard output)."""
    _refuse_on_windows()
    from hanoi_service.launch import backup_files

    click.echo(f"Jobs backed up: {backup_files.back_up(_settings(), data_dir, file)}.", err=True)


@commands.command()
@click.argument("file", type=click.File("rb"))
@_data_dir
def restore(file: BinaryIO, data_dir: Path) -> None:
    """Add the jobs of a backup FILE (- for standard input) to a running service. None is erased."""
    _refuse_on_windows()
    from hanoi_service.launch import backup_files

    jobs = backup_files.restore(_settings(), data_dir, file)
    click.echo(f"Jobs restored: {jobs['restored']}. Already there: {jobs['present']}.", err=True)


@commands.command("compile")
def compile_loops() -> None:
    """Compile the fast loops now, so that no request or job has to wait for that."""
    compile_every_loop()
