"""A folder or a zip, as files by name."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath

from models.errors import InvalidInputError
from models.schema.collector import Collector
from training.formats.document import Document


class Folder:
    """A reader takes or drops the files that it knows. Those that are left are then read one by one."""

    def __init__(self, files: Mapping[str, Callable[[], bytes]], prefix: str = "") -> None:
        self._files = dict(files)  # By their paths from the root, with `/` between the parts.
        self._prefix = prefix

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def names(self, *patterns: str) -> list[str]:
        """Of the files that are left: all, or those whose paths end like a pattern, such as `intents/*.json`."""
        return [name for name in self._files if not patterns or any(map(PurePosixPath(name).match, patterns))]

    def place(self, name: str) -> str:
        return self._prefix + name

    def data(self, name: str) -> bytes:
        """A look at a file, which stays."""
        return self._files[name]()

    def drop(self, name: str) -> None:
        del self._files[name]

    @contextmanager
    def taking(self, name: str, collector: Collector) -> Iterator[Document]:
        """Meanwhile, each place and error names this file."""
        outer, collector.file = collector.file, self.place(name)
        try:
            yield Document(self._files.pop(name)())
        except InvalidInputError as error:
            raise type(error)(error.code, f"{self.place(name)}: {error.detail}") from None
        finally:
            collector.file = outer
