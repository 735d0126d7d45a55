"""The file formats by name, and telling them apart by content."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from models.errors import InvalidInputError, quote
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.markup import ANY_MARKUP
from models.schema.warnings import Warnings
from training.formats import clu, conll, luis, markup_lines, native, snips, spans, spreadsheet
from training.formats.document import Document
from training.formats.folder import Folder
from training.formats.rasa import in_json, in_yaml
from training.formats.zips import MOST_UNPACKED, is_zip, unzipped


class Reader(Protocol):
    def fits(self, document: Document) -> bool: ...

    def read(self, document: Document, collector: Collector) -> None: ...


class FolderReader(Protocol):
    """Of a format of several files. It takes or drops its own, and leaves the rest to `READERS`."""

    def fits_folder(self, folder: Folder) -> bool: ...

    def read_folder(self, folder: Folder, collector: Collector) -> None: ...


class Writer(NamedTuple):
    write: Callable[[Dataset, Warnings], str]
    media_type: str
    suffix: str


READERS: dict[str, Reader] = {
    "slotsmith": native,
    "markup": markup_lines,
    "csv": spreadsheet,
    "conll": conll,
    "rasa": in_yaml,
    "rasa-json": in_json,
    "luis": luis,
    "clu": clu,
    "snips": snips,
    "spans": spans,
}
FOLDER_READERS: dict[str, FolderReader] = {}
_SUFFIXES = (".yml", ".yaml", ".json", ".jsonl", ".csv", ".tsv", ".conll", ".txt")
WRITERS = {
    "slotsmith": Writer(native.write, "application/json", "json"),
    "markup": Writer(markup_lines.write, "text/plain", "txt"),
    "csv": Writer(spreadsheet.write, "text/csv", "csv"),
    "conll": Writer(conll.write, "text/plain", "conll"),
    "rasa": Writer(in_yaml.write, "application/yaml", "yml"),
    "spans": Writer(spans.write, "application/jsonl", "jsonl"),
}
# Files with such a line would be misread as plain sentences.
_NO_MARKUP = {
    "## *intent:": "This is Rasa 1's Markdown. Turn it into YAML with Rasa 2's `rasa data convert nlu`.",
    r'(\[\s*)?\{\s*"': "This is JSON with other text above it. Remove that text, or name the format `markup`.",
    "Content-Disposition: form-data": "This is a form upload. With curl, send the file as `--data-binary @FILE`.",
    r"\{\\rtf": "This is rich text. Save it as plain text.",
    r"#{1,3} ?\S+\n+[-*] ": "This is a LUIS `.lu` file, or other Markdown. Export the app as JSON.",
}


def read_file(
    data: bytes, collector: Collector, format_name: str | None = None, unpacked_bytes: int = MOST_UNPACKED
) -> str:
    """Adds the content of a file or a zip to `collector`, and returns its format."""
    if not is_zip(data):
        return _read_document(Document(data), collector, _known(format_name))
    if told := read_folder(unzipped(data, most_bytes=unpacked_bytes), collector, format_name):
        return told
    raise InvalidInputError("empty_file", " ".join(["The zip has no file of examples.", *collector.warnings.lines()]))


def read_folder(folder: Folder, collector: Collector, format_name: str | None = None, *, named: bool = False) -> str:
    """Returns the formats that it held. Files that the user `named` one by one are never passed over."""
    asked, told = _known(format_name), []
    for name, reader in FOLDER_READERS.items():
        if asked in (None, name) and reader.fits_folder(folder):
            reader.read_folder(folder, collector)
            told.append(name)
    for name in folder.names():
        if not named and not (name.lower().endswith(_SUFFIXES) and folder.data(name).strip()):
            collector.warnings.add("Files that are empty or of another kind, left out", folder.place(name))
            continue
        with folder.taking(name, collector) as document:
            if not named and not asked and _is_plain_text(document):  # Such as a bot's `requirements.txt`.
                collector.warnings.add(
                    "Files of a folder that have no labels, left out unless you name them", folder.place(name)
                )
            else:
                told.append(_read_document(document, collector, asked))
    return ", ".join(dict.fromkeys(told))


def _known(format_name: str | None) -> str | None:
    if format_name and format_name.lower() not in (names := {**READERS, **FOLDER_READERS}):
        raise InvalidInputError("unknown_format", f"{quote(format_name)} is no format. Use {', '.join(names)}.")
    return format_name.lower() if format_name else None


def _read_document(document: Document, collector: Collector, format_name: str | None) -> str:
    if not document.text.strip():
        raise InvalidInputError("empty_file", "The file is empty. With curl, send it as `--data-binary @FILE`.")
    name = format_name or _detected(document, collector)
    if name not in READERS:
        raise InvalidInputError("unknown_format", f"`{name}` is several files. Give their folder, or a zip of it.")
    READERS[name].read(document, collector)
    return name


def _is_plain_text(document: Document) -> bool:
    """True of a file in no format, and without one label."""
    formatted = document.looks_like_json or any(reader.fits(document) for reader in READERS.values())
    return not formatted and not ANY_MARKUP.search(document.text)


def writer_for(format_name: str) -> Writer:
    if format_name.lower() not in WRITERS:
        detail = f"Examples cannot be written as {quote(format_name)}. Use {', '.join(WRITERS)}."
        raise InvalidInputError("unknown_format", detail)
    return WRITERS[format_name.lower()]


def _detected(document: Document, collector: Collector) -> str:
    fitting = [name for name, reader in READERS.items() if reader.fits(document)]
    if not fitting and document.has_line("|".join(_NO_MARKUP)):
        detail = next(detail for pattern, detail in _NO_MARKUP.items() if document.has_line(pattern))
        raise InvalidInputError("unknown_format", detail)
    if len(fitting) == 1:
        return fitting[0]
    results = {}
    for name in fitting:
        with suppress(InvalidInputError):
            READERS[name].read(document, trial := Collector(collector.limits))
            results[name] = tuple(trial.finish().examples)
    if len(set(results.values())) > 1:
        detail = f"The file reads as {' and as '.join(results)}, with different examples. Name its format."
        raise InvalidInputError("ambiguous_format", detail)
    return next(iter([*results, *fitting]), "slotsmith" if document.looks_like_json else "markup")
