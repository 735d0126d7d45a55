"""This is the entry point. Commands import what they need when they run, so that `--help` and `tag` start quickly."""

import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from slotsmith import client
from slotsmith.app.cli import backups, domains, evaluate, keys, offline, onboard, serve, teach
from slotsmith.models.errors import SlotsmithError

_NO_KEY = (
    "The service wants a key, or this one is wrong or revoked. Check SLOTSMITH_ADMIN_KEY or SLOTSMITH_TAG_KEY. "
    "Where SLOTSMITH_URL is set, they go to that service alone. `promote --to` takes SLOTSMITH_TO_KEY."
)

cli = typer.Typer(
    help="Slot tagging from a few examples.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for command in (
    *(serve.serve, serve.worker, offline.prefetch),
    *(onboard.onboard, onboard.tag, evaluate.evaluate, onboard.suggest, domains.inbox, evaluate.promote),
    *(teach.generate, teach.label, teach.prompt),
    *(domains.examples, domains.edit, domains.remove, domains.rename, domains.retrain, domains.export),
    *(offline.convert, offline.train, backups.backup, backups.restore),
):
    cli.command()(command)
cli.add_typer(keys.keys, name="keys")


@cli.callback(invoke_without_command=True)
def _options(show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if show_version:
        typer.echo(version("slotsmith"))
        raise typer.Exit


def main() -> None:
    # The hub's client would describe this machine to the hub, and put plain lines into a JSON log.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_VERBOSITY="critical")
    try:
        cli()
    except (SlotsmithError, client.SlotsmithError, OSError) as error:
        cause = _NO_KEY if getattr(error, "status", None) == 401 else getattr(error, "detail", error)
        typer.echo(f"Error: {cause}", err=True)
        sys.exit(1)
