"""Starts the `slotsmith` command. `app`, `models` and `training` are common names, which PYTHONPATH may hold too."""

import os
import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_NAMES = [name + suffix for name in ("app", "models", "training") for suffix in ("", ".py")]


def main() -> None:
    if rivals := [entry for entry in sys.path if _is_rival(Path(entry))]:
        # `multiprocessing` hands this path to child processes.
        sys.path[:] = [*(entry for entry in sys.path if entry not in rivals), str(_HERE), *rivals]
    from app.cli import main as command

    command.main()


def _is_rival(folder: Path) -> bool:
    # Unlike `Path.exists`, this takes a folder that cannot be read for an empty one, as importing does.
    return folder.resolve() != _HERE and any(os.path.lexists(folder / name) for name in _NAMES)
