"""The entry point. Commands import what they need when they run, so that `--help` and `tag` start quickly."""

import os
import sys

import typer

from app.cli import backups, editing, keys, offline, remote, scoring, serving
from models.errors import SlotsmithError

cli = typer.Typer(
    help="Slot tagging from a few examples.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for command in (
    *(serving.serve, serving.worker, offline.prefetch),
    *(remote.onboard, remote.tag, scoring.evaluate, remote.suggest, editing.inbox, scoring.promote),
    *(editing.examples, editing.edit, editing.remove, editing.rename, editing.retrain, editing.export),
    *(offline.convert, offline.train, backups.backup, backups.restore),
):
    cli.command()(command)
cli.add_typer(keys.keys, name="keys")


def main() -> None:
    # `app` and `models` are common names: no child process may find them in the user's working directory.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        cli()
    except SlotsmithError as error:
        typer.echo(f"Error: {error.detail}", err=True)
        sys.exit(1)
    except OSError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
