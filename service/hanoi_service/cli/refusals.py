"""Expected errors as messages, with no traceback."""

from typing import Any

import click

from hanoi_contract.problems import Problem
from hanoi_core import HanoiError
from hanoi_jobs.settings import BadSetting
from hanoi_service.launch.supervisor import CannotStart


class _Refusal(click.ClickException):
    """An error that is printed as a message, with exit status 2."""

    # Status 1 is for an answer that does not solve its puzzle.
    exit_code = 2


class Commands(click.Group):
    """The group of commands. It turns expected errors into messages with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (HanoiError, Problem, BadSetting, CannotStart, OSError) as error:
            raise _Refusal(str(error)) from None
        except click.NoSuchOption as error:
            # Click takes a negative number for an option.
            command = self.commands.get(ctx.invoked_subcommand or "")
            takes_disks = command and command.params[:1] and command.params[0].name == "disks"
            if takes_disks and error.option_name[1:].isdigit():
                raise _Refusal("disks: must be a whole number, 0 or more, not negative") from None
            raise
