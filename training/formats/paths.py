"""Reads the files and folders that a command or a recipe names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from models.errors import InvalidInputError
from models.schema.collector import Collector
from training.formats.registry import is_plain_text, read_file

_SUFFIXES = {".yml", ".yaml", ".json", ".jsonl", ".csv", ".tsv", ".conll", ".txt"}


def read_paths(paths: Sequence[Path], format_name: str | None, collector: Collector) -> Collector:
    for path in (file for given in paths for file in _files(given, collector)):
        collector.file = str(path)
        try:
            data = path.read_bytes()
            if path not in paths and not format_name and is_plain_text(data):  # Such as a bot's `requirements.txt`.
                collector.warnings.add(
                    "Files of a folder that have no labels, left out unless you name them", str(path)
                )
            else:
                read_file(data, collector, format_name)
        except InvalidInputError as error:
            raise InvalidInputError(error.code, f"{path}: {error.detail}") from None
    return collector.finish()


def _files(path: Path, collector: Collector) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if child.name.startswith("."):
            continue
        if child.is_dir() and not child.is_symlink():
            yield from _files(child, collector)
        elif child.suffix.lower() in _SUFFIXES and child.stat().st_size:
            yield child
        else:
            collector.warnings.add("Files that are empty or of another kind, left out", str(child))
