"""The `snips` format: a dataset in JSON or YAML, or a file of the 2017 benchmark."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from models.errors import InvalidInputError, quote
from models.schema.collector import Collector
from models.schema.declarations import Declaration
from models.schema.examples import Example
from models.schema.markup import broken
from training.formats.document import Document
from training.formats.yaml_tree import place_of, yaml_documents

_SLOT = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^()]*(?:\([^()]*\)[^()]*)*)\))?")


class _Chunk(BaseModel):
    text: str | None  # None stands for any value of the slot.
    entity: str | None = None
    slot_name: str | None = None


class _Utterance(BaseModel):
    data: list[_Chunk]


class _Value(BaseModel):
    value: str
    synonyms: list[str] = Field([])


class _Entity(BaseModel):
    data: list[_Value] = Field([])
    values: list[str | list[str]] = Field([])
    use_synonyms: bool = True
    automatically_extensible: bool = True

    def declaration(self) -> Declaration:
        rows = [[each.value, *each.synonyms] for each in self.data]
        rows += [[row] if isinstance(row, str) else row for row in self.values if row]
        values = {row[0]: row[1:] if self.use_synonyms else [] for row in rows}
        return Declaration(values, closed=not self.automatically_extensible)


class _Slot(BaseModel):
    name: str
    entity: str


class _Intent(BaseModel):
    name: str = ""
    slots: list[_Slot] = Field([])
    utterances: list[Any]


class _File(BaseModel):
    intents: dict[str, _Intent]
    entities: dict[str, _Entity] = Field({})


class _Row(NamedTuple):
    where: str
    intent: str
    chunks: list[_Chunk]


@dataclass
class _Dataset:
    """Intents and their entities may be in different files."""

    rows: list[_Row] = field(default_factory=list)
    entities: dict[str, tuple[str, Declaration]] = field(default_factory=dict)

    def settle(self, collector: Collector) -> None:
        chunks = [chunk for row in self.rows for chunk in row.chunks if chunk.slot_name]
        typed = {(str(c.slot_name), c.entity) for c in chunks if c.entity}
        seen: dict[str, list[str]] = defaultdict(list)
        for chunk in chunks:
            seen[str(chunk.slot_name)] += [chunk.text] if chunk.text else []
        for entity, (where, declaration) in self.entities.items():
            with collector.at(where):
                slots = sorted(slot for slot, kind in typed if kind == entity)
                if not slots:
                    collector.warn("Entities that no slot uses, left out", entity)
                if not declaration.values:
                    continue
                for slot in slots:
                    collector.declare(slot, declaration)
                    if declaration.closed:  # To Snips, a value in an utterance is a listed one.
                        known = {phrase.casefold() for phrase in declaration.phrases}
                        collector.declare(slot, Declaration({v: [] for v in seen[slot] if v.casefold() not in known}))
                    seen[slot] = [*declaration.values, *seen[slot]]
        for slot, entity in sorted(typed):
            if entity.startswith("snips/"):
                collector.warnings.add(
                    "Slots of built-in entities, kept as text with no typed value", f"{quote(slot)} ({entity[:40]})"
                )
        self._add(collector, seen)

    def _add(self, collector: Collector, values: dict[str, list[str]]) -> None:
        used: Counter[str] = Counter()

        def any_value(slot: str) -> str:
            used[slot] += 1
            return values[slot][(used[slot] - 1) % len(values[slot])]

        for where, intent, chunks in self.rows:
            with collector.at(where):
                if bare := [c.slot_name for c in chunks if c.text is None and not values[str(c.slot_name)]]:
                    collector.warn("Utterances left out, because a bare slot has no value to stand for", str(bare[0]))
                    continue
                pieces = [(any_value(str(c.slot_name)) if c.text is None else c.text, c.slot_name) for c in chunks]
                collector.add(replace(Example.joined(pieces), intent=intent))


def fits(document: Document) -> bool:
    lists = [rows for rows in document.top.values() if isinstance(rows, list) and rows]
    benchmark = bool(lists) and all(isinstance(rows[0], dict) and "data" in rows[0] for rows in lists)
    in_yaml = document.has_line(r"""type: *["']?(intent|entity)\b|(utterances|values): *$""")
    return isinstance(document.top.get("intents"), dict) or benchmark or in_yaml


def read(document: Document, collector: Collector) -> None:
    dataset = collector.pending(_Dataset)
    if document.looks_like_json:
        with collector.at("file"):
            _read_json(document.json, dataset, collector)
    else:
        for node in filter(None, yaml_documents(document.text)):
            with collector.at(place_of(node)):
                _read_yaml(TypeAdapter(dict[str, Any]).validate_python(node), dataset, collector)


def _read_json(top: Any, dataset: _Dataset, collector: Collector) -> None:
    benchmark = isinstance(top, dict) and "intents" not in top
    file = _File.model_validate(
        {"intents": {name: {"utterances": rows} for name, rows in top.items()}} if benchmark else top
    )
    for name, entity in file.entities.items():
        dataset.entities[name] = f"{collector.where}, entities", entity.declaration()
    collector.counted(entry for intent in file.intents.values() for entry in intent.utterances)
    for name, intent in file.intents.items():
        for index, entry in enumerate(intent.utterances):
            with collector.at(f"{name[:128]}[{index}]"):
                chunks = _Utterance.model_validate(entry).data
                named = [_Chunk(text=c.text or "", entity=c.entity, slot_name=c.slot_name or c.entity) for c in chunks]
                dataset.rows.append(_Row(collector.where, name, named))
                collector.limits.check(examples=len(dataset.rows))


def _read_yaml(node: dict[str, Any], dataset: _Dataset, collector: Collector) -> None:
    if not isinstance(name := node.get("name"), str):
        raise InvalidInputError("missing_field", "An intent or entity needs a `name`.")
    if "utterances" not in node and node.get("type") != "intent":
        dataset.entities[str(name)] = collector.where, _Entity.model_validate(node).declaration()
        return
    intent = _Intent.model_validate(node)
    entities = {slot.name: slot.entity for slot in intent.slots}
    for line in collector.counted(intent.utterances):
        with collector.at(place_of(line)):
            if not isinstance(line, str):
                raise InvalidInputError(
                    "invalid_value", "This utterance is not plain text to YAML. Put quotes around it."
                )
            dataset.rows.append(_Row(collector.where, intent.name, _chunks(line, entities)))
            collector.limits.check(examples=len(dataset.rows))


def _chunks(line: str, entities: dict[str, str]) -> list[_Chunk]:
    """`[slot:entity](text)`, where the entity and the text may each be missing."""
    chunks, position = [], 0
    for found in _SLOT.finditer(line):
        slot, entity, text = found.groups()
        if text is None and line.startswith("(", found.end()):
            raise broken(line[found.start() :], "has no `)` after its value.")
        chunks += [
            _Chunk(text=line[position : found.start()]),
            _Chunk(text=text, entity=entity or entities.get(slot, slot), slot_name=slot),
        ]
        position = found.end()
    return [*chunks, _Chunk(text=line[position:])]
