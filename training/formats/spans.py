"""The `spans` format: rows with offsets, from Doccano, Prodigy, NER Annotator or spaCy."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from models.errors import InvalidInputError
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.warnings import Warnings
from training.formats import label_studio, tokens
from training.formats.document import Document
from training.formats.fields import one_intent, warn_of_others
from training.formats.offsets import POINTS, Label, add_offsets, other_readings

_LABEL_KEYS = ("spans", "entities", "labels", "label", "annotations")
_KNOWN = (*_LABEL_KEYS, "text", "data", "answer", "accept", "intent", "cats", "relations", "tokens", "offsets")


class _Label(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    start: int = Field(validation_alias=AliasChoices("start", "start_offset"))
    end: int = Field(validation_alias=AliasChoices("end", "end_offset"))
    label: str = Field(validation_alias=AliasChoices("label_name", "label", "entity"))
    text: str | None = None
    user: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_triple(cls, label: Any) -> Any:
        return dict(zip(("start", "end", "label"), label, strict=False)) if isinstance(label, list) else label


class _Row(BaseModel):
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    labels: list[_Label]
    answer: str = "accept"
    intent: str | None = None
    relations: list[Any] | None = None
    cats: list[str] | dict[str, float] | str | None = Field(None, validation_alias=AliasChoices("cats", "accept"))
    offsets: Any = None


def fits(document: Document) -> bool:
    rows = [row for row in document.first_rows if isinstance(row, dict) and row.keys() & {"text", "data"}]
    if document.label_keys & {"category", "startPos"} or any("language" in row and "intent" in row for row in rows):
        return False
    if label_studio.fits(document) or tokens.fits(document):
        return False
    pairs = [*document.first_rows, document.first_rows, *_annotated(document)[:500]]
    return any(row.keys() & {*_LABEL_KEYS, "answer", "cats"} for row in rows) or any(map(_is_pair, pairs))


def read(document: Document, collector: Collector) -> None:
    for where, parse in collector.counted(_rows(document)):
        with collector.at(where):
            fields = _fields(parse())
            row = _Row.model_validate(fields)
            if row.answer != "accept":
                collector.warn("Rows whose answer is not `accept`, left out")
            elif not row.text.strip() and not row.labels:
                collector.warn("Rows with no text, left out")
            else:
                _add(row, collector)
                warn_of_others(fields, _KNOWN, collector)


def write(dataset: Dataset, warnings: Warnings) -> str:
    warnings.lost(dataset, kept=["intents"])
    lines = []
    for example in dataset.examples:
        spans = [span.ungrouped for span in example.spans]
        row = {"text": example.text, "label": [span[:3] for span in spans], "intent": example.intent}
        row["offsets"] = POINTS if other_readings(example.text, spans) else None
        lines.append(json.dumps({key: value for key, value in row.items() if value is not None}, ensure_ascii=False))
    return "".join(f"{line}\n" for line in lines)


def _add(row: _Row, collector: Collector) -> None:
    own = [label for label in row.labels if label.user == row.labels[0].user]
    collector.warn("Labels of a text's further annotators, left out", count=len(row.labels) - len(own))
    collector.warn("Relations, left out", count=len(row.relations or ()))
    numbered = [label.label for label in own if label.label.isdigit()]
    collector.warn("Labels that are numbers, which name their slots; rename those", " ".join(numbered), len(numbered))
    scores = [row.cats] if isinstance(row.cats, str) else row.cats or []
    cats = [cat for cat in scores if isinstance(scores, list) or scores[cat] >= 0.5]
    if row.intent:
        collector.warn("Categories of texts that have an intent, left out", count=len({*cats} - {row.intent}))
    labels = [Label(label.start, label.end, label.label, label.text) for label in own]
    intent = row.intent or one_intent(cats, collector)
    add_offsets(row.text, labels, intent, collector, POINTS if row.offsets == POINTS else None)


def _rows(document: Document) -> Iterable[tuple[str, Callable[[], Any]]]:
    if _is_pair(document.first_rows):
        return [("line 1", lambda: document.first_rows)]
    if pairs := _annotated(document):
        return ((f"annotations[{n}]", partial(_line, pair)) for n, pair in enumerate(pairs) if pair is not None)
    return document.rows()


def _annotated(document: Document) -> list[Any]:
    """NER Annotator's pairs."""
    pairs = document.top.get("annotations")
    return pairs if isinstance(pairs, list) and not document.top.keys() & {"text", "data"} else []


def _line(pair: Any) -> Any:
    """NER Annotator leaves half of a Windows line break on each text."""
    return [pair[0].removesuffix("\r"), pair[1]] if _is_pair(pair) else pair


def _fields(row: Any) -> Any:
    """With the spans under `labels`, and a label of the whole text under `cats`."""
    if not isinstance(row := {"text": row[0], **row[1]} if _is_pair(row) else row, dict):
        return row
    given = {key: row[key] for key in _LABEL_KEYS if row.get(key)}
    whole = [each for each in given.values() if isinstance(each[0] if isinstance(each, list) else each, str)]
    lists = [each for each in given.values() if each not in whole]
    if len(lists) > 1:
        raise InvalidInputError("invalid_value", f"The row has more than one of {', '.join(_LABEL_KEYS)}. Keep one.")
    return ({"cats": whole[0]} if whole else {}) | row | {"labels": lists[0] if lists else []}


def _is_pair(row: object) -> bool:
    """spaCy's `[text, {"entities": […]}]`."""
    return (
        isinstance(row, list)
        and len(row) == 2
        and isinstance(row[0], str)
        and isinstance(row[1], dict)
        and "entities" in row[1]
        and "text" not in row[1]
    )
