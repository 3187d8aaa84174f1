"""The `hanoi` command."""

import click

from hanoi_service import VERSION
from hanoi_service.cli import offline, servers
from hanoi_service.cli.refusals import Commands


@click.group(
    cls=Commands,
    commands={**servers.commands.commands, **offline.commands.commands},
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION)
def main() -> None:
    """Exact Tower of Hanoi moves, hints, enumerations and verdicts."""
