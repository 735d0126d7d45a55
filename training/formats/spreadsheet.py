"""The `csv` format: a column of markup, and perhaps one of intents."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from models.errors import InvalidInputError
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.markup import ANY_MARKUP, parse_markup
from models.schema.warnings import Warnings
from training.formats import conll
from training.formats.document import Document
from training.formats.markup_lines import markup_line

_TEXT, _INTENT = ("text", "utterance", "sentence", "texts", "utterances", "sentences"), ("intent", "intents")
_LABELS = ("entities", "entity", "slots", "slot", "spans", "annotations")
_ONE_COLUMN = "\0"  # A separator that no file has.
_FORMULA = re.compile(r"'*[=+\-@]")  # After an apostrophe, a spreadsheet shows it as text.


class _Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def fits(document: Document) -> bool:
    # A cell in quotes looks like a JSON string.
    is_text = not document.looks_like_json or document.text.lstrip()[0] == '"'
    return is_text and _header(document) is not None and not conll.fits(document)


def read(document: Document, collector: Collector) -> None:
    header = _header(document)
    if header is None:
        raise InvalidInputError(
            "invalid_csv", "No row near the top names a `text` or `utterance` column. Add a header."
        )
    text, intent = _column(header, _TEXT), _column(header, _INTENT)
    _warn_of_title(document, header, collector)
    for line, cells in collector.counted(_rows(document, header)):
        with collector.at(f"line {line}"):
            if any(cells[len(header.names) :]):
                detail = f"The row has more cells than the header. Put quotes around a text with {header.separator!r}."
                raise InvalidInputError("invalid_csv", detail)
            row = dict(zip(header.names, cells, strict=False))
            for name, cell in zip(header.names, cells, strict=False):
                if cell and name not in (text, intent):
                    collector.warn(f"Cells of the column {name[:40]!r}, left out")
            example = parse_markup(_unescaped(row.get(text, "")))
            collector.add(replace(example, intent=_unescaped(row.get(intent, "")) or None))


def has_label_column(document: Document) -> bool:
    """True if a column named for labels holds any. Each author writes these in their own way, so none is read."""
    header = _header(document)
    if header is None or set(header.names).isdisjoint(_LABELS):
        return False
    rows = (zip(header.names, cells, strict=False) for _, cells in _rows(document, header))
    return any(name in _LABELS and any(map(str.isalnum, cell)) for row in rows for name, cell in row)


def write(dataset: Dataset, warnings: Warnings) -> str:
    warnings.lost(dataset, kept=["intents", "groups"])
    rows = [(line, example.intent or "") for example in dataset.examples if (line := markup_line(example, warnings))]
    file = io.StringIO()
    escaped = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    # With quotes around every cell, a spreadsheet that splits at semicolons finds no formula inside one.
    file.write("text,intent\r\n")
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(escaped)
    text = file.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to read UTF-8.


def _header(document: Document) -> _Header | None:
    """The first row that names a text column, if no labelled sentence comes before it."""
    for where, _ in islice(document.lines(), 20):
        number = int(where.split()[1])
        line = document.text.split("\n", number)[number - 1][:10_000]
        if ANY_MARKUP.search(line):
            return None
        for separator in (_ONE_COLUMN, "\t", ";", ",", "|"):
            names = [
                cell.strip().casefold() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
            if any(name in _TEXT for name in names):
                return _Header(number, separator, names)
    return None


def _column(header: _Header, names: Sequence[str]) -> str:
    found = [name for name in header.names if name in names]
    if len(found) > 1:
        raise InvalidInputError("invalid_csv", f"Line {header.line} has the columns {' and '.join(found)}. Keep one.")
    return found[0] if found else _ONE_COLUMN


def _warn_of_title(document: Document, header: _Header, collector: Collector) -> None:
    for number, line in enumerate(islice(io.StringIO(document.text), header.line - 1), 1):
        if line.strip(f'{header.separator} "\n'):
            with collector.at(f"line {number}"):
                collector.warn("Lines above the header, left out", line.strip())


def _rows(document: Document, header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header that is not empty, after its first line's number."""
    lines = islice(io.StringIO(document.text), header.line, None)
    rows, first = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True), header.line + 1
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells) and [cell.casefold() for cell in cells] != header.names:
                yield first, cells
            first = header.line + rows.line_num + 1
    except csv.Error as error:
        detail = f'The row on line {first} cannot be read ({error}). Close its quotes, and write a quote inside as "".'
        raise InvalidInputError("invalid_csv", detail) from None


def _unescaped(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
