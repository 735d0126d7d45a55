"""The `markup` format: an utterance a line."""

import re
from dataclasses import replace

from models.errors import quote
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.examples import Example
from models.schema.markup import parse_markup, write_markup
from models.schema.warnings import Warnings
from training.formats.document import Document

_LAST_CELL = re.compile(r"[,;\t][^\W\d][\w./-]*$")


def fits(document: Document) -> bool:
    """It is for text that fits no other format."""
    return False


def read(document: Document, collector: Collector) -> None:
    for where, line in collector.counted(document.lines()):
        with collector.at(where):
            collector.add(parse_markup(line))
            if _LAST_CELL.search(line):
                collector.warn("Lines that end like a row of a table, read whole; a table needs a `text` header", line)


def write(dataset: Dataset, warnings: Warnings) -> str:
    warnings.lost(dataset, kept=["groups"])
    return "".join(f"{line}\n" for example in dataset.examples if (line := markup_line(example, warnings)))


def markup_line(example: Example, warnings: Warnings) -> str | None:
    """An example as one line of markup, with a warning if something is lost."""
    markup = write_markup(on_one_line(example, warnings))
    if markup is None:
        warnings.add("Examples left out, because their text or slot names read as markup", quote(example.text))
    return markup


def on_one_line(example: Example, warnings: Warnings) -> Example:
    flat = re.sub("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", " ", example.text)
    pieces = replace(example, text=flat).pieces()
    pieces[0] = pieces[0][0].lstrip(), None
    pieces[-1] = pieces[-1][0].rstrip(), None
    if (line := example.rewritten(pieces)) != example:
        warnings.add("Texts that lost line breaks, control characters or outer spaces", quote(example.text))
    return line
