"""The `slotsmith` format: examples as the API takes them, in one JSON document or as JSON Lines."""

import json
from typing import Any

from pydantic import Field, TypeAdapter

from models.schema.checks import Strict
from models.schema.collector import Collector
from models.schema.dataset import Dataset
from models.schema.entries import DeclarationEntry, read_entries, read_entry, to_entries, to_entry
from models.schema.rasa import RasaProject
from models.schema.warnings import Warnings
from training.formats.document import Document

_CHOICES = ("engine", "transfer", "source", "encoder", "timezone", "locale")
_Choices = TypeAdapter(dict[str, str | None])


class _File(Strict):
    examples: list[Any] = Field([])
    slots: dict[str, DeclarationEntry] | None = None
    unlabelled: list[str] | None = None
    rasa: RasaProject | None = None


def fits(document: Document) -> bool:
    return bool(document.top.keys() & {"examples", "unlabelled"}) or isinstance(document.top.get("slots"), dict)


def read(document: Document, collector: Collector) -> None:
    if fits(document):
        with collector.at("file"):
            fields = dict(document.top)
            fields.pop("name", None)  # A request's body is a file too, and the import names its domain.
            choices = _Choices.validate_python({name: fields.pop(name, None) for name in _CHOICES}, strict=True)
            collector.choices |= {name: value for name, value in choices.items() if value}
            file = _File.model_validate(fields)
            if file.rasa:
                collector.choices["rasa"] = file.rasa.model_dump()
            read_entries(collector, file.examples, file.slots, file.unlabelled)
    else:
        for where, parse in collector.counted(document.rows()):
            with collector.at(where):
                read_entry(collector, parse())


def write(dataset: Dataset, _: Warnings) -> str:
    entries = ({key: value for key, value in to_entry(example).items() if value} for example in dataset.examples)
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
    parts = [f'"{name}": {json.dumps(value)}' for name, value in dataset.choices.items()]
    parts.append(f'"examples": [\n{lines}\n]')
    for name, content in (("slots", to_entries(dataset.declarations)), ("unlabelled", dataset.unlabelled)):
        if content:
            parts.append(f'"{name}": {json.dumps(content, ensure_ascii=False)}')
    return "{" + ",\n".join(parts) + "}\n"
