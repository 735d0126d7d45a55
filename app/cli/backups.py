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
    if not file.parent.is_dir():
        raise InvalidInputError("invalid_backup", f"There is no folder {file.parent}. Create it first.")
    if file.exists() and not _is_replaceable(file):
        raise InvalidInputError("invalid_backup", f"{file} exists, and is no earlier backup. Name another file.")
    back_up(open_store(settings), file)
    echo(f"Wrote {file}.")


def restore(file: Annotated[Path, Argument(exists=True, dir_okay=False)], data_dir: DataDir = None) -> None:
    """Fill an empty store from a backup. This also moves a store between SQLite and PostgreSQL."""
    from sqlalchemy import func, select

    from app.jobs.queue import JobQueue
    from app.store import backup
    from app.store.tables import UNFINISHED, JobRow, KeyRow

    settings = configure(data_dir=data_dir)
    database = open_store(settings)
    queue = JobQueue(database, settings)
    with database.writing() as session:
        backup.restore(file, session)
        for job in session.scalars(select(JobRow).where(JobRow.status.in_(UNFINISHED))).all():
            queue.hand_over(session, job)
        keys = session.scalar(select(func.count()).where(KeyRow.revoked_at.is_(None)))
    echo(f"Restored {file}.")
    if keys:
        echo(f"Customers' keys in force: {keys:,}. Revoke again any that were revoked after this backup.")


def _is_replaceable(file: Path) -> bool:
    with file.open("rb") as old:
        return old.read(15) in (b"", b"SQLite format 3")
