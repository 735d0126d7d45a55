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
from training.formats.rasa import in_json, in_yaml


class Reader(Protocol):
    def fits(self, document: Document) -> bool: ...

    def read(self, document: Document, collector: Collector) -> None: ...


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


def read_file(data: bytes, collector: Collector, format_name: str | None = None) -> str:
    """Adds a file's content to `collector`, and returns its format."""
    document = Document(data)
    if not document.text.strip():
        raise InvalidInputError("empty_file", "The file is empty. With curl, send it as `--data-binary @FILE`.")
    name = format_name.lower() if format_name else _detected(document, collector)
    if name not in READERS:
        raise InvalidInputError("unknown_format", f"{quote(format_name)} is no format. Use {', '.join(READERS)}.")
    READERS[name].read(document, collector)
    return name


def is_plain_text(data: bytes) -> bool:
    """True of a file in no format, and without one label."""
    document = Document(data)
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
