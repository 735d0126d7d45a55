"""From a command's flags to its settings and its store."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from models.errors import InvalidInputError

if TYPE_CHECKING:
    from app.settings import Settings
    from app.store.database import Database

DataDir = Annotated[Path | None, Option(help="Where SQLite keeps the store.", show_default="slotsmith-data")]


def configure(**flags: object) -> "Settings":
    """Flags go into the environment, where child processes read them too."""
    from pydantic import ValidationError

    from app.settings import Settings

    given = {name: value for name, value in flags.items() if value is not None and value is not False}
    os.environ.update({f"SLOTSMITH_{name.upper()}": str(value) for name, value in given.items()})
    try:
        return Settings()
    except ValidationError as error:
        lines = [
            "".join(f"SLOTSMITH_{name}: ".upper() for name in each["loc"][:1]) + each["msg"] for each in error.errors()
        ]
        raise InvalidInputError("invalid_setting", "\n".join(lines)) from None


def open_store(settings: "Settings") -> "Database":
    from sqlalchemy.exc import SQLAlchemyError

    from app.store.database import Database

    try:
        database = Database(settings.store_url)
        database.migrate()
    except (OSError, SQLAlchemyError) as error:
        detail = f"The store cannot be opened: {getattr(error, 'orig', error)}"
        raise InvalidInputError("store_unreachable", f"{detail}\nCheck --data-dir or SLOTSMITH_DATABASE_URL.") from None
    return database
