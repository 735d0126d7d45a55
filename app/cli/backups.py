"""The commands that copy a store."""

from pathlib import Path
from typing import Annotated

from typer import Argument, echo

from app.cli.configuring import DataDir, configure, open_store
from models.errors import InvalidInputError


def backup(file: Annotated[Path, Argument(dir_okay=False)], data_dir: DataDir = None) -> None:
    """Copy the whole store into one file. The service may keep running."""
    from app.store.backup import back_up

    settings = configure(data_dir=data_dir)
    if not settings.database_url and not settings.store_file.exists():
        raise InvalidInputError("no_store", f"{settings.data_dir} holds no store. Check --data-dir.")
    if file.resolve() == settings.store_file.resolve():
        raise InvalidInputError("invalid_backup", f"{file} is the store itself. Name another file.")
    back_up(open_store(settings), file)
    echo(f"Wrote {file}.")


def restore(file: Annotated[Path, Argument(exists=True, dir_okay=False)], data_dir: DataDir = None) -> None:
    """Fill an empty store from a backup. This also moves a store between SQLite and PostgreSQL."""
    from sqlalchemy import select

    from app.jobs.queue import JobQueue
    from app.store import backup
    from app.store.tables import UNFINISHED, JobRow

    settings = configure(data_dir=data_dir)
    database = open_store(settings)
    queue = JobQueue(database, settings)
    with database.writing() as session:
        backup.restore(file, session)
        for job in session.scalars(select(JobRow).where(JobRow.status.in_(UNFINISHED))).all():
            queue.hand_over(session, job)
    echo(f"Restored {file}.")
