"""A backup is a SQLite store of its own, whichever database it was made from."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, exc, func, insert, inspect, select, update
from sqlalchemy.orm import Session

from app.errors import ConflictError
from app.settings import sqlite_url
from app.store.database import Database
from app.store.news import next_tick
from app.store.tables import ClockRow, DomainRow, ExampleRow, JobRow, KeyRow, Table
from models.errors import InvalidInputError


def back_up(database: Database, file: Path) -> None:
    """The file appears whole or not at all."""
    with TemporaryDirectory(dir=file.parent) as folder:
        copy = Database(sqlite_url(Path(folder, "backup.db")))
        copy.migrate()
        with copy.writing() as session:
            _copy(database, session)
        copy.engine.dispose()
        Path(folder, "backup.db").replace(file)


def restore(file: Path, session: Session) -> None:
    if session.scalar(select(DomainRow.name).limit(1)) or session.scalar(select(KeyRow.id).limit(1)):
        detail = "This store already has domains or keys. Restore into a new data directory or an empty database."
        raise ConflictError("store_not_empty", detail)
    with TemporaryDirectory() as folder:  # An older backup is migrated, and the user's file must not change.
        backup = Database(sqlite_url(shutil.copyfile(file, Path(folder, "backup.db"))))
        try:
            with backup.engine.connect() as connection:
                whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                whole &= inspect(connection).has_table(DomainRow.__tablename__)
        except exc.DatabaseError:
            whole = False
        if not whole:
            raise InvalidInputError("invalid_backup", f"{file} is damaged, or no backup that Slotsmith wrote.")
        backup.migrate()
        _copy(backup, session)
    tick = next_tick(session)  # A service may be running on the empty store.
    for table in (DomainRow, KeyRow):
        session.execute(update(table).values(announced=tick))
    if session.get_bind().dialect.name == "postgresql":
        for column in (ExampleRow.id, JobRow.position):
            sequence = func.pg_get_serial_sequence(column.class_.__tablename__, column.key)
            session.execute(select(func.setval(sequence, func.max(column))))


def _copy(source: Database, target: Session) -> None:
    """From one snapshot, so that the service can go on meanwhile."""
    target.execute(delete(ClockRow))
    with source.reading() as session:
        if not source.is_sqlite:
            session.connection(execution_options={"isolation_level": "REPEATABLE READ"})
        for table in Table.metadata.sorted_tables:
            batch = 1 if table.name in ("artifacts", "declarations", "unlabelled") else 1000
            for rows in session.execute(select(table).execution_options(yield_per=batch)).mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])
