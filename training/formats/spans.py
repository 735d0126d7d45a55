"""The `spans` format: rows with offsets, from Doccano, Prodigy or spaCy."""

import json
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, model_validator

from models.errors import InvalidInputError
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.examples import Example, Span
from models.schema.warnings import Warnings
from training.formats.document import Document
from training.formats.offsets import in_either_unit

_LABEL_KEYS = ("spans", "entities", "labels", "label")


class _Label(BaseModel):
    start: int = Field(validation_alias=AliasChoices("start", "start_offset"))
    end: int = Field(validation_alias=AliasChoices("end", "end_offset"))
    label: str = Field(validation_alias=AliasChoices("label", "entity"))

    @model_validator(mode="before")
    @classmethod
    def _from_triple(cls, label: Any) -> Any:
        return dict(zip(("start", "end", "label"), label, strict=False)) if isinstance(label, list) else label


class _Row(BaseModel):
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    labels: list[_Label] | None = Field(None, validation_alias=AliasChoices(*_LABEL_KEYS))
    answer: str = "accept"
    intent: str | None = None
    relations: list[Any] | None = None
    cats: Any = None

    @model_validator(mode="before")
    @classmethod
    def _from_pair(cls, row: Any) -> Any:
        if _is_pair(row):
            return {"text": row[0], **row[1]}
        if isinstance(row, dict) and isinstance(row.get("label"), str):  # Prodigy's label for the whole text.
            return {**row, "label": None, "cats": row["label"]}
        return row


def fits(document: Document) -> bool:
    rows = [row for row in document.first_rows if isinstance(row, dict) and row.keys() & {"text", "data"}]
    if document.label_keys & {"category", "startPos"} or any("language" in row and "intent" in row for row in rows):
        return False
    return any(row.keys() & {*_LABEL_KEYS, "answer"} for row in rows) or any(
        map(_is_pair, [*document.first_rows, document.first_rows])
    )


def read(document: Document, collector: Collector) -> None:
    alone = [("line 1", lambda: document.first_rows)] if _is_pair(document.first_rows) else []
    for where, parse in alone or collector.counted(document.rows()):
        with collector.at(where):
            if (
                isinstance(fields := parse(), dict)
                and sum(isinstance(fields.get(k), list) and bool(fields[k]) for k in _LABEL_KEYS) > 1
            ):
                raise InvalidInputError(
                    "invalid_value", f"The row has more than one of {', '.join(_LABEL_KEYS)}. Keep one."
                )
            row = _Row.model_validate(fields)
            if row.answer != "accept":
                collector.warn("Rows whose answer is not `accept`, left out")
                continue
            collector.warn("Relations and text categories, left out", count=len(row.relations or ()) + bool(row.cats))
            spans = [Span(label.start, label.end, label.label) for label in row.labels or ()]
            collector.add(Example(row.text, tuple(in_either_unit(row.text, spans, collector)), intent=row.intent))


def write(dataset: Dataset, warnings: Warnings) -> str:
    warnings.lost(dataset, kept=["intents"])
    rows = ({"text": e.text, "label": e.spans} | ({"intent": e.intent} if e.intent else {}) for e in dataset.examples)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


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
